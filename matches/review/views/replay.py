"""A finished deal with all hands open, and its review."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.permissions import require_access
from matches.core.live.streams import wants_stream
from matches.review.deals import played_deals
from matches.review.screens.board import Board
from matches.review.screens.luck import results_of
from matches.review.screens.moments import moments_of
from matches.wording.names import short_names

from .parts import labels, near_seat, require_deal, review_context, stream_part


@require_safe
@never_cache
def deal(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    """`?at=` names a moment; anything that names none starts at the beginning."""
    access = require_access(request, match_id)
    entries, names = require_deal(access.match, number), labels(access)
    if wants_stream(request):
        return stream_part(request, access, "findings", review_context(access, entries))
    moments = moments_of(entries, names, access.own_seat)
    at = {str(index): index for index in range(len(moments))}.get(request.GET.get("at", ""), 0)
    short = short_names(names)
    context = {
        **review_context(access, entries),
        "board": Board(moments, short, near_seat(access, entries[-1]), at),
        "is_player": access.own_seat is not None,
        "row": entries[-1].row,
        "results": results_of(entries[-1], short),
        "other_deals": [each.row for each in played_deals(access.match)],
    }
    return render(request, "review/deal.html", context)
