"""Filters for the season's pages."""

from math import copysign
from urllib.parse import urlencode

from django import template
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

from matches.core.people import People
from matches.season.history import Contestant

from .batak import tone

register = template.Library()


@register.filter
def mean_score(mean: float, places: int = 1) -> SafeString:
    """Signed and coloured by what is shown, so that there is no red −0.0."""
    # Halves go away from zero, as they do on paper. `round` would make −0.2 of −0.25.
    shown = int(mean * 10**places + copysign(0.5, mean))
    sign = "+" if shown > 0 else "−" if shown < 0 else ""
    digits = number_format(abs(shown) / 10**places, places)
    return format_html('<b class="{}">{}{}</b>', tone(shown), sign, digits)


@register.filter
def label(player: Contestant | str, people: People) -> str:
    """As the list of matches calls them: the reader is "You" until they give a name."""
    return people.label(str(player))


@register.filter
def player_query(player: Contestant, season_query: str = "") -> str:
    own = {"player": player.name} | ({"level": player.level} if player.level else {})
    return "&".join(filter(None, [urlencode(own), season_query]))
