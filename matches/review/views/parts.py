"""The parts of a page that fill themselves: each posts to `work` until it is complete."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.core.attempts import posted_number
from matches.core.visitors import require_access, wants_fragment
from matches.models import Access, Match
from matches.review import work as review_work
from matches.review.deals import OpenDeal, deal_with_passes, played_deals
from matches.review.screens.findings import reports_of
from matches.review.screens.luck import results_of, splits_of


def require_deal(match: Match, number: int | None) -> list[OpenDeal]:
    entries = deal_with_passes(match, number)
    if not entries:
        raise Http404
    return entries


def near_seat(access: Access, deal: OpenDeal) -> int:
    """A player looks from their own seat, and anyone else from the announcer's."""
    return deal.row.announcer if access.seat is None else access.seat


def review_context(access: Access, entries: list[OpenDeal]) -> dict[str, Any]:
    return {
        "match": access.match,
        "number": entries[-1].row.number,
        "reports": reports_of(entries, access.match.names, near_seat(access, entries[-1])),
        "progress": review_work.review_progress(entries),
    }


def _par_context(match: Match, number: int | None) -> dict[str, Any]:
    deal = require_deal(match, number)[-1]
    return {
        "match": match,
        "number": number,
        "results": results_of(deal, match.names),
        "progress": review_work.par_progress([deal]),
    }


def _luck_context(match: Match) -> dict[str, Any]:
    deals, names = played_deals(match), match.names
    return {
        "match": match,
        "splits": splits_of(deals, names),
        "deals": [(deal.row, results_of(deal, names)) for deal in deals],
        "progress": review_work.par_progress(deals),
    }


@require_safe
@never_cache
def par(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    context = _par_context(require_access(request, match_id).match, number)
    if not wants_fragment(request):
        return redirect("review:deal", match_id, number)
    return render(request, "review/fragment.html", {**context, "part": "review/par.html"})


@require_safe
@never_cache
def luck(request: HttpRequest, match_id: UUID) -> HttpResponse:
    context = _luck_context(require_access(request, match_id).match)
    frame = "review/fragment.html" if wants_fragment(request) else "review/luck_page.html"
    return render(request, frame, {**context, "part": "review/luck.html"})


@require_POST
@never_cache
def work(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """Take one step for the part that asks, and answer with that part as it then stands."""
    access = require_access(request, match_id)
    match, part, number = access.match, request.POST.get("part"), posted_number(request, "number")
    if part == "findings":
        review_work.advance_review(require_deal(match, number))
        context = review_context(access, require_deal(match, number))
    elif part == "par":
        review_work.advance_par(require_deal(match, number))
        context = _par_context(match, number)
    elif part == "luck":
        review_work.advance_par(played_deals(match))
        context = _luck_context(match)
    else:
        return HttpResponse(
            _("There is nothing like that to work out."), status=HTTPStatus.BAD_REQUEST
        )
    if wants_fragment(request):
        return render(request, f"review/{part}.html", context)
    if part == "luck":
        return redirect("review:luck", match_id)
    return redirect("review:deal", match_id, number)
