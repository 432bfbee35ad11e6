"""What other features' pages show of evenings."""

from typing import Any

from django import template
from django.template import RequestContext

from matches.evenings.board import podium
from matches.evenings.screens import whereabouts
from matches.evenings.state import load_evening
from matches.models import Access, Guest

register = template.Library()
register.filter("podium", podium)


@register.inclusion_tag("evenings/parts/next_table.html", takes_context=True)
def next_table(context: RequestContext, access: Access) -> dict[str, Any]:
    """On an evening's finished sheet: where a guest goes next, and the way back to the evening."""
    match = access.match
    guests = Guest.objects.filter(evening=match.evening_id, notebook=access.notebook_id)
    guest = guests.select_related("evening__group").first()
    own = None
    if guest and guest.evening.ended_at is None:
        own = whereabouts(load_evening(guest.evening), guest)
    table = own.card.table if own and own.card else None
    return {
        "evening_id": match.evening_id,
        "is_guest": access.is_guest,
        "own": own,
        "next": table if table and table.match != match else None,
    }
