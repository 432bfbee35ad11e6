"""The four suit colours stay apart for colour-blind players, and can be read on their grounds."""

from itertools import combinations, product

import numpy as np
import pytest

from .tokens import DARK_FELT, DARK_PAPER, FELT, PAPER, contrast, linear_rgb

# On linear RGB, at full severity: Machado, Oliveira and Fernandes (2009).
VISIONS = {
    "usual": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
# In CIELAB. About 2 can just be seen side by side; a small pip, seen alone, needs far more.
LEAST_DISTANCE = 25
LEAST_CONTRAST = 4.5

ON_CARDS = ["paper-black", "paper-red", "paper-green", "paper-blue"]
ON_PAGES = ["black", "red", "green", "blue"]


def seen(colour, vision):
    """As CIELAB."""
    xyz = TO_XYZ @ np.clip(VISIONS[vision] @ colour, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize(
    ("tokens", "inks"),
    [(PAPER, ON_CARDS), *((each, ON_PAGES) for each in (PAPER, DARK_PAPER, FELT, DARK_FELT))],
    ids=["cards", "paper", "dark paper", "felt", "dark felt"],
)
def test_no_two_suits_look_alike(tokens, inks):
    distances = {
        (vision, *pair): np.linalg.norm(
            np.subtract(*(seen(linear_rgb(tokens, name), vision) for name in pair))
        )
        for vision, pair in product(VISIONS, combinations(inks, 2))
    }
    assert {case: round(far) for case, far in distances.items() if far < LEAST_DISTANCE} == {}


# On the felt a suit is only ever a symbol, which `test_contrast.py` checks.
@pytest.mark.parametrize("tokens", [PAPER, DARK_PAPER], ids=["light", "dark"])
def test_every_suit_has_the_contrast_of_text(tokens):
    for pair in (*product(ON_CARDS, ["paper"]), *product(ON_PAGES, ["surface", "sunken"])):
        assert contrast(tokens, *pair) >= LEAST_CONTRAST, pair
