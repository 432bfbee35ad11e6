"""The four suit colours stay apart for colour-blind players, and can be read on their grounds."""

import re
from itertools import combinations, product

import numpy as np
import pytest
from django.conf import settings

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

ON_CARDS = ["paper-black", "paper-red", "paper-green", "paper-blue"], ["paper"]
ON_PAGES = ["black", "red", "green", "blue"], ["ground", "surface", "sunken"]
everywhere = pytest.mark.parametrize(
    ("theme", "inks", "grounds"),
    [(theme, *place) for theme in ("light", "dark") for place in (ON_CARDS, ON_PAGES)],
)


def token(name, theme):
    """As linear RGB."""
    styles = (settings.ASSETS_DIR / "static/core/tokens.css").read_text("utf-8")
    light, dark = re.findall(r":root(?:\[data-dark\])? \{(.*?)\}", styles, re.S)
    values = dict(re.findall(r"--([\w-]+): (.*?);", light + dark * (theme == "dark")))
    if other := re.fullmatch(r"var\(--(.*)\)", values[name]):
        return token(other[1], theme)
    rgb = np.array(list(bytes.fromhex(values[name][1:]))) / 255
    return np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)


def seen(colour, vision):
    """As CIELAB."""
    xyz = TO_XYZ @ np.clip(VISIONS[vision] @ colour, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@everywhere
def test_no_two_suits_look_alike(theme, inks, grounds):
    distances = {
        (vision, *pair): np.linalg.norm(np.subtract(*(seen(token(n, theme), vision) for n in pair)))
        for vision, pair in product(VISIONS, combinations(inks, 2))
    }
    assert {case: round(far) for case, far in distances.items() if far < LEAST_DISTANCE} == {}


@everywhere
def test_every_suit_has_the_contrast_of_text(theme, inks, grounds):
    for pair in product(inks, grounds):
        darker, lighter = sorted(TO_XYZ[1] @ token(name, theme) + 0.05 for name in pair)
        assert lighter / darker >= LEAST_CONTRAST, pair
