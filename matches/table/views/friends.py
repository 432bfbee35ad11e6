"""Signs of life and reactions. They change no cards, so a script gets no table back."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from matches.core.access.permissions import require_access, wants_fragment
from matches.core.web.posts import Outcome, attempt
from matches.models import Match, Role
from matches.table.actions import reacting
from matches.table.actions.standing_in import note_activity
from matches.table.state import load_table
from matches.wording.friends import REACTIONS


@require_POST
def here(request: HttpRequest, match_id: UUID) -> HttpResponse:
    with transaction.atomic():
        access = require_access(request, match_id, kind=Match.Kind.TABLE, role=Role.PLAY, lock=True)
        assert access.seat is not None
        if access.match.status == Match.Status.RUNNING:
            note_activity(load_table(access.match), access.seat)
    return _answer(request, access.match, Outcome())


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def react(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """The page stands in for the dialog where there are no scripts."""
    access = require_access(request, match_id, kind=Match.Kind.TABLE, role=Role.PLAY)
    assert access.seat is not None
    if request.method != "POST":
        context = {"match": access.match, "reactions": REACTIONS}
        return render(request, "table/friends/react.html", context)
    with attempt() as outcome:
        reacting.react(match_id, access.seat, request.POST.get("reaction", ""))
    return _answer(request, access.match, outcome)


def _answer(request: HttpRequest, match: Match, outcome: Outcome) -> HttpResponse:
    if wants_fragment(request):
        status = outcome.status if outcome.refusal else HTTPStatus.NO_CONTENT
        return HttpResponse(outcome.refusal, "text/plain; charset=utf-8", status)
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    return redirect(match)
