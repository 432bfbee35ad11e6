"""The colour tokens meet WCAG AA. axe cannot judge text on the felt, which is a gradient."""

import pytest

from .tokens import DARK_FELT, DARK_PAPER, FELT, PAPER, contrast

TEXT = ("ink", "ink-soft", "accent", "gain", "loss")
GRAPHICS = ("line-strong", "focus", "black", "red", "green", "blue")
TINTS = ("surface", "note", "good", "bad")


@pytest.mark.parametrize(
    ("tokens", "grounds"),
    [
        (FELT, ("felt", "felt-edge")),
        (DARK_FELT, ("felt", "felt-edge")),
        (PAPER, ("surface", "sunken")),
        (DARK_PAPER, ("surface", "sunken")),
    ],
    ids=["felt", "dark felt", "paper", "dark paper"],
)
def test_what_is_drawn_stands_out_from_its_ground(tokens, grounds):
    least = {(name, ground): 4.5 for name in TEXT for ground in (*grounds, *TINTS)}
    least |= {(name, ground): 3 for name in GRAPHICS for ground in grounds}
    least["on-accent", "accent"] = least["on-gold", "gold"] = 4.5
    assert [pair for pair, ratio in least.items() if contrast(tokens, *pair) < ratio] == []
