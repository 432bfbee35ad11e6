"""The review's page fragments. An incomplete one requests its work and follows its stream."""

from functools import partial
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.core.access.permissions import require_access, wants_fragment
from matches.core.live.streams import Update, access_topics, stream, wants_stream
from matches.core.people import names_seen_by
from matches.core.web.posts import posted_number
from matches.core.web.return_url import with_return_url
from matches.models import Access, Match
from matches.review import work as review_work
from matches.review.deals import FinishedDeal, deal_with_passes, deals_with_passes
from matches.review.screens.findings import reports_of
from matches.review.screens.luck import results_of, splits_of
from matches.wording.names import names_for


def require_deal(match: Match, number: int | None) -> list[FinishedDeal]:
    entries = deal_with_passes(match, number)
    if not entries:
        raise Http404
    return entries


def near_seat(access: Access, deal: FinishedDeal) -> int:
    """A player looks from their own seat, and anyone else from the announcer's."""
    return deal.row.announcer if access.own_seat is None else access.own_seat


def review_context(access: Access, entries: list[FinishedDeal]) -> dict[str, Any]:
    first = near_seat(access, entries[-1])
    return {
        "match": access.match,
        "number": entries[-1].row.number,
        "reports": reports_of(
            entries, names_seen_by(access, access.match.names), first, access.own_seat
        ),
        "progress": review_work.progress_in_slices(entries),
    }


def labels(access: Access) -> tuple[str, ...]:
    return names_for(access.own_seat, names_seen_by(access, access.match.names))


def _par_context(access: Access, number: int | None) -> dict[str, Any]:
    deal = require_deal(access.match, number)[-1]
    return {
        "match": access.match,
        "number": number,
        "results": results_of(deal, labels(access)),
        "progress": review_work.par_progress(deal),
    }


def _luck_context(access: Access) -> dict[str, Any]:
    entries, names = deals_with_passes(access.match), labels(access)
    return {
        "match": access.match,
        "has_pars": all(each.par for each in entries if each.row.tricks),
        "is_player": access.own_seat is not None,
        "splits": splits_of(entries, names, access.own_seat),
        "deals": [(each.row, results_of(each, names)) for each in entries if each.row.tricks],
        "progress": review_work.progress_in_deals(entries),
    }


def stream_part(
    request: HttpRequest, access: Access, part: str, context: dict[str, Any]
) -> HttpResponse:
    state = context["progress"].state if context["progress"] else "done"
    show = partial(render_to_string, f"review/{part}.html", context, request)
    topics = (review_work.review_topic(access.match_id), *access_topics(access))
    return stream(request, topics, state, lambda: Update(show()))


@require_safe
@never_cache
def par(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    access = require_access(request, match_id)
    context = _par_context(access, number)
    if wants_stream(request):
        return stream_part(request, access, "par", context)
    if not wants_fragment(request):
        return redirect("review:deal", match_id, number)
    return render(request, "review/fragment.html", {**context, "part": "review/par.html"})


@require_safe
@never_cache
def luck(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_access(request, match_id)
    # Embedded in another page it gets low priority. Its own page adds `asked` to its updates.
    is_update = wants_fragment(request) or wants_stream(request)
    is_asked_for = not is_update or "asked" in request.GET
    context = {**_luck_context(access), "job": "luck" if is_asked_for else "unasked-luck"}
    if wants_stream(request):
        return stream_part(request, access, "luck", context)
    frame = "review/fragment.html" if wants_fragment(request) else "review/luck_page.html"
    return render(request, frame, {**context, "part": "review/luck.html"})


@require_POST
@never_cache
def work(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """Ask for what a part lacks. The workers go on with it whether or not anyone waits."""
    access = require_access(request, match_id)
    match, part, number = access.match, request.POST.get("part"), posted_number(request, "number")
    if "again" in request.POST:
        review_work.retry_failed(match)
    if part == "findings":
        entries = require_deal(match, number)
        review_work.ask_for_review(entries, first=near_seat(access, entries[-1]))
    elif part == "par":
        entries = require_deal(match, number)
        review_work.ask_for_par(entries[-1])
        # For the player's puzzles and progress, and the match's last page.
        review_work.queue_background_review(entries)
    elif part == "luck":
        review_work.ask_for_review(deals_with_passes(match))
    elif part == "unasked-luck":
        review_work.queue_background_review(deals_with_passes(match))
    else:
        return HttpResponse(_("There is nothing to review here."), status=HTTPStatus.BAD_REQUEST)
    if wants_fragment(request):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if part.endswith("luck"):
        return redirect(with_return_url(request, reverse("review:luck", args=[match_id])))
    return redirect(with_return_url(request, reverse("review:deal", args=[match_id, number])))
