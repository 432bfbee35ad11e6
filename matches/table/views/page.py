"""Looking at a table."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.permissions import require_access
from matches.core.display.score_table import score_table
from matches.core.display.standings import remaining_by_player
from matches.core.live.streams import answers_polls, wants_stream
from matches.models import Match
from matches.rules.standings import Row
from matches.table.screens.screen import Screen
from matches.table.state import load_shown
from matches.wording.names import names_for

from .lobby import show_lobby
from .replies import load_table_for, show_table, stream_table


@require_safe
@answers_polls
@never_cache
def page(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_access(request, match_id, kind=Match.Kind.TABLE)
    if access.match.status == Match.Status.SEATING or "lobby" in request.GET:
        return show_lobby(request, access)
    if wants_stream(request):
        return stream_table(request, access)
    return show_table(request, *load_table_for(request, access))


@require_safe
@never_cache
def so_far(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """The last trick, the reader's discards, and the draws."""
    return render(request, "table/so_far.html", {"screen": _screen(request, match_id)})


@require_safe
@never_cache
def sheet(request: HttpRequest, match_id: UUID) -> HttpResponse:
    screen = _screen(request, match_id)

    def replay_link(_position: int, row: Row) -> str:
        has_replay = row.tricks and not screen.match.is_retry
        return reverse("review:deal", args=[match_id, row.number]) if has_replay else ""

    names = names_for(screen.view.seat, screen.names)
    context = {
        "screen": screen,
        "table": score_table(screen.standings, names, link=replay_link),
        "remaining": remaining_by_player(screen.standings, names),
    }
    return render(request, "table/sheet.html", context)


def _screen(request: HttpRequest, match_id: UUID) -> Screen:
    access = require_access(request, match_id, kind=Match.Kind.TABLE)
    if access.match.status == Match.Status.SEATING:
        raise Http404
    access, table = load_table_for(request, access)
    return Screen.of(table, access, load_shown(table, access))
