"""The colour tokens of `tokens.css`, on each ground and in each theme."""

import re

import numpy as np
from django.conf import settings

STYLES = (settings.ASSETS_DIR / "static/core/tokens.css").read_text("utf-8")


def declared(selector):
    """The tokens of the rule whose selector starts so."""
    rule = re.search(rf"^ *{re.escape(selector)}[^}}]*", STYLES, re.M)[0]
    return dict(re.findall(r"--([\w-]+): ([^;]+);", rule))


PAPER = declared(":root {") | declared(":root, .surface")
FELT = PAPER | declared("body, .on-felt")
DARK_PAPER = PAPER | declared(":root[data-dark]") | declared(":where([data-dark])")
DARK_FELT = FELT | declared(":root[data-dark]")


def linear_rgb(tokens, name):
    if other := re.fullmatch(r"var\(--(.+)\)", tokens[name]):
        return linear_rgb(tokens, other[1])
    digits = tokens[name].removeprefix("#")
    digits = "".join(digit * 2 for digit in digits) if len(digits) == 3 else digits
    rgb = np.array(list(bytes.fromhex(digits))) / 255
    return np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)


def contrast(tokens, *names):
    darker, lighter = sorted(linear_rgb(tokens, name) @ (0.2126, 0.7152, 0.0722) for name in names)
    return (lighter + 0.05) / (darker + 0.05)
