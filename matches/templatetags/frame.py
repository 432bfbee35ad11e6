"""What base.html needs for the bar with the four places."""

from typing import NamedTuple

from django import template
from django.template.base import Parser, Token
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

register = template.Library()


class Place(NamedTuple):
    name: str
    label: str
    url: str
    icon: str


@register.simple_tag
def places() -> list[Place]:
    return [
        Place("play", pgettext("place", "Play"), reverse("home"), "cards"),
        Place("results", pgettext("place", "Results"), reverse("notebook:list"), "sheet"),
        Place("learn", pgettext("place", "Learn"), reverse("learn:index"), "bulb"),
        Place("me", pgettext("place", "Me"), reverse("settings"), "smile"),
    ]


@register.filter
def starts_a_place(path: str) -> bool:
    return any(place.url == path for place in places())


class CaptureNode(template.Node):
    """Not a `simple_block_tag`, inside which `block.super` finds no block."""

    def __init__(self, nodelist: template.NodeList, variable: str) -> None:
        self.nodelist, self.variable = nodelist, variable

    def render(self, context: template.Context) -> str:
        context[self.variable] = SafeString(self.nodelist.render(context).strip())
        return ""


@register.tag
def capture(parser: Parser, token: Token) -> CaptureNode:
    """`{% capture as name %}…{% endcapture %}` renders its content into a variable."""
    _tag, _as, variable = token.split_contents()
    nodelist = parser.parse(("endcapture",))
    parser.delete_first_token()
    return CaptureNode(nodelist, variable)
