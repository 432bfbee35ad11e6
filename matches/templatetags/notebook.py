"""Tags and filters for the notebook's pages."""

from django import template
from django.template import RequestContext

from matches.core.display.names import among
from matches.core.people import People
from matches.models import Match, Seat
from matches.notebook.link_offer import link_offer_for
from matches.rules import HouseRules
from matches.season.formats import DEFAULT_FORMAT, format_of
from matches.wording.names import short_names

register = template.Library()


@register.simple_tag(takes_context=True)
def link_offer(context: RequestContext) -> str:
    return link_offer_for(context.request)


@register.filter
def unusual_game(rules: HouseRules) -> str:
    """The game and its length. Blank for the default, which needs no mention."""
    match_format = format_of(rules)
    return "" if match_format == DEFAULT_FORMAT else match_format.label


@register.simple_tag
def named_seats(match: Match, people: People | str) -> list[tuple[Seat, str]]:
    """A page that has no `people` shows the names as spelt."""
    seats = match.seats.all()
    names = people.in_seats(seats) if isinstance(people, People) else match.names
    labels = short_names(names)
    return [(seat, among(label, labels)) for seat, label in zip(seats, labels, strict=True)]
