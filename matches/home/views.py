from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.permissions import notebook_if_any
from matches.core.live.notifications import match_topic, notebook_topic
from matches.core.live.streams import Update, stream, wants_stream
from matches.core.web.time_zone import in_reader_zone
from matches.daily.results import load_today
from matches.evenings.lists import evenings_under_way
from matches.home.screens import load_awaited, load_running, load_tables, state_of
from matches.learn.cookies import is_new_here
from matches.models import Match, Notebook
from matches.notebook.views.name import own_name_form
from matches.rules import Card
from matches.table.choices import load_bot_choice
from matches.table.state import open_votes, votes_lapse_at

# Of evenings and matches together. The others are under Results, unless they wait for the reader.
MOST_RUNNING = 3
# The three targets first.
FAN = [Card.parse(code) for code in ("C3", "H5", "S8", "SQ", "HK")]


@require_safe
@never_cache
@in_reader_zone
def home(request: HttpRequest) -> HttpResponse:
    notebook = notebook_if_any(request)
    if wants_stream(request):
        return _stream(request, notebook)
    context = {
        "fan": FAN,
        "today": load_today(notebook, timezone.localdate()),
        "is_newcomer": notebook is None,
        "offers_lessons": is_new_here(request),
        "bot_choice": load_bot_choice(notebook),
    }
    if notebook:
        tables = load_tables(notebook)
        context |= _tiles(notebook, tables)
        # A finished table may get a rematch.
        context["is_live"] = bool(tables) or notebook.accesses.with_friends().exists()
    return render(request, "home/page.html", context)


def _tiles(notebook: Notebook, tables: Sequence[Match]) -> dict[str, Any]:
    awaited = load_awaited(notebook) if tables else []
    evenings = list(evenings_under_way(notebook))
    most = max(1, MOST_RUNNING - len(awaited) - len(evenings))
    return {
        "state": state_of(tables),
        "awaited": awaited,
        "evenings": evenings,
        "running": load_running(notebook, tables, awaited, most),
    }


def _stream(request: HttpRequest, notebook: Notebook | None) -> HttpResponse:
    if notebook is None:  # This device has been removed, so the page must load again.
        gone = Update(render_to_string("home/tiles.html", {"go": request.path}))
        return stream(request, [], "gone", lambda: gone)
    tables = load_tables(notebook)
    topics = [notebook_topic(notebook.pk), *(match_topic(each.pk) for each in tables)]

    def show() -> Update:
        return Update(render_to_string("home/tiles.html", _tiles(notebook, tables), request))

    # Before `state_of`, so that a proposal which lapses between the two calls is not missed.
    lapses = [votes_lapse_at(each) for each in tables if open_votes(each)]
    response = stream(request, topics, state_of(tables), show)
    response.outdated_at = min(filter(None, lapses), default=None)
    return response


@require_safe
@never_cache
def me(request: HttpRequest) -> HttpResponse:
    return render(request, "home/settings.html", {"name_form": own_name_form(request)})
