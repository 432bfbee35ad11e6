"""The colour tokens meet WCAG AA. axe cannot judge text on the felt, which is a gradient."""

import re

import pytest
from django.conf import settings

TOKENS = (settings.ASSETS_DIR / "static/core/tokens.css").read_text("utf-8")
TEXT = ("ink", "ink-soft", "accent", "gain", "loss")
GRAPHICS = ("line-strong", "focus", "black", "red", "green", "blue")
TINTS = ("surface", "note", "good", "bad")


def declared(selector):
    """The tokens of the rule whose selector starts so."""
    rule = re.search(rf"^ *{re.escape(selector)}[^}}]*", TOKENS, re.M)[0]
    return dict(re.findall(r"--([\w-]+): ([^;]+);", rule))


PAPER = declared(":root {") | declared(":root, .surface")
FELT = PAPER | declared("body, .on-felt")
DARK = declared(":root[data-dark]")


def luminance(tokens, name):
    if other := re.fullmatch(r"var\(--(.+)\)", tokens[name]):
        return luminance(tokens, other[1])
    digits = tokens[name].removeprefix("#")
    pairs = [digit * 2 for digit in digits] if len(digits) == 3 else re.findall("..", digits)
    channels = (int(pair, 16) / 255 for pair in pairs)
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def contrast(tokens, *names):
    darker, lighter = sorted(luminance(tokens, name) for name in names)
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize(
    ("tokens", "grounds"),
    [
        (FELT, ("felt", "felt-edge")),
        (FELT | DARK, ("felt", "felt-edge")),
        (PAPER, ("surface", "sunken")),
        (PAPER | DARK | declared(":where([data-dark])"), ("surface", "sunken")),
    ],
    ids=["felt", "dark felt", "paper", "dark paper"],
)
def test_what_is_drawn_stands_out_from_its_ground(tokens, grounds):
    least = {(name, ground): 4.5 for name in TEXT for ground in (*grounds, *TINTS)}
    least |= {(name, ground): 3 for name in GRAPHICS for ground in grounds}
    least["on-accent", "accent"] = least["on-gold", "gold"] = 4.5
    assert [pair for pair, ratio in least.items() if contrast(tokens, *pair) < ratio] == []
