"""Ending a table early. Any player may, and any player may take it up again."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from matches.core.access.permissions import require_access
from matches.core.display.standings import placings
from matches.core.people import names_seen_by
from matches.core.storage import ending
from matches.core.web.posts import Outcome, attempt, posted_number, write_conditions_from
from matches.models import Match, Role
from matches.wording.names import names_for


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def end(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_access(request, match_id, kind=Match.Kind.TABLE, role=Role.PLAY)
    match = access.match
    if match.status != Match.Status.RUNNING:
        return redirect(match)
    if request.method == "POST":
        with attempt() as outcome:
            ending.end_early(
                match_id, write_conditions_from(request), posted_number(request, "deals")
            )
        return _back_to_table(request, match, outcome)
    standings, names = (
        match.load_standings(),
        names_for(access.seat, names_seen_by(access, match.names)),
    )
    places = placings(standings, names) if standings.can_be_decided else None
    return render(request, "table/end.html", {"match": match, "placings": places})


@require_POST
def reopen(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = require_access(request, match_id, kind=Match.Kind.TABLE, role=Role.PLAY).match
    with attempt() as outcome:
        ending.reopen(match_id, write_conditions_from(request))
    return _back_to_table(request, match, outcome)


def _back_to_table(request: HttpRequest, match: Match, outcome: Outcome) -> HttpResponse:
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    return redirect(match)
