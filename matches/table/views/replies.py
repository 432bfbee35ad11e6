"""The table as a page, a fragment or a stream."""

import json
from collections.abc import Callable, Sequence
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from matches.core.access.permissions import require_access, wants_fragment
from matches.core.live.streams import StreamResponse, Update, bookmark_of, match_stream, state_seen
from matches.core.web.posts import Outcome, attempt
from matches.models import Access, Match, Seat
from matches.table.actions.bots import start_bots
from matches.table.actions.playing import archive_if_seen
from matches.table.cursor import Cursor
from matches.table.event_messages import last_event_id, messages_since, recent_messages
from matches.table.screens.screen import Screen
from matches.table.sent_parts import SentParts
from matches.table.state import Table, load_shown, load_table, state_lasts_until, state_of

# Django is slow to find that a template's variable is missing, and this is rendered for every card.
_DEFAULTS = {"refusal": "", "recent_messages": ()}


def enter_table(match_id: UUID) -> HttpResponse:
    """After a write that may have dealt the first cards."""
    with attempt():
        start_bots(match_id)
    return redirect("table:page", match_id)


def load_table_for(request: HttpRequest, access: Access) -> tuple[Access, Table]:
    """If a seat has changed hands since the access was read, that is read again too."""
    seen = access.match.seating_version
    table = load_table(access.match)
    if table.match.seating_version != seen:
        access = require_access(request, access.match_id)
        # The match may have moved on once more, and a page must not claim a version that it lacks.
        access.match = table.match
    return access, table


def show_table(
    request: HttpRequest, access: Access, table: Table, outcome: Outcome | None = None
) -> HttpResponse:
    seen = Cursor.parse(request.POST.get("cursor") or request.GET.get("cursor", ""))
    screen = Screen.of(table, access, load_shown(table, access), seen)
    archive_if_seen(access)
    context = {**_DEFAULTS, "screen": screen, "refusal": outcome.refusal if outcome else ""}
    status = outcome.status if outcome else HTTPStatus.OK
    if wants_fragment(request):
        return render(request, "table/table.html", context, status=status)
    lately = recent_messages(table.match, access.seat)
    return render(request, "table/page.html", {**context, "recent_messages": lately}, status=status)


def stream_table(request: HttpRequest, access: Access) -> HttpResponse:
    def show() -> Update:
        reader, table = loaded or load_table_for(request, access)
        cursor, _, digests = bookmark_of(request).partition(" ")
        screen = Screen.of(table, reader, load_shown(table, reader), Cursor.parse(cursor))
        archive_if_seen(reader)
        sent = SentParts(digests)
        context = {**_DEFAULTS, "screen": screen, "sent_parts": sent}
        html = render_to_string("table/table.html", context, request)
        return Update(html, f"{screen.cursor} {sent}")

    # After a move the whole table is needed. Otherwise the seats may show that nothing has changed.
    has_moved = not state_seen(request).startswith(f"{access.match.version}.")
    if loaded := load_table_for(request, access) if has_moved else None:
        access, seats = loaded[0], loaded[1].seats
    else:
        seats = access.match.load_seats()
    response = stream_seats(request, access, seats, show)
    # A page sends its last event's id, so a reload repeats nothing and a reconnect misses nothing.
    old, new = (
        response.seen.last_event_id or request.GET.get("last_event_id"),
        last_event_id(access.match, seats),
    )
    if old and old != new:
        news = [each._asdict() for each in messages_since(old, access.match, seats, access.seat)]
        response.say(
            "table-events", json.dumps({"last_event_id": new, "messages": news}), last_event_id=new
        )
    return response


def stream_seats(
    request: HttpRequest, access: Access, seats: Sequence[Seat], show: Callable[[], Update]
) -> StreamResponse:
    """The stream of a table or its lobby."""
    # Before `state_of`, so that a deadline which passes between the two calls is not missed.
    outdated_at = state_lasts_until(access.match, seats)
    response = match_stream(request, access, state_of(access.match, access, seats), show)
    response.outdated_at = outdated_at
    return response


def answer_write(
    request: HttpRequest, access: Access, table: Table | None, outcome: Outcome
) -> HttpResponse:
    """`table` is what the write returned. Without one, the writer's seat may have changed too."""
    if table is None:
        access = require_access(request, access.match_id)
    match = table.match if table else access.match
    if match.status != Match.Status.SEATING and wants_fragment(request):
        if table is None:
            access, table = load_table_for(request, access)
        return show_table(request, access, table, outcome)
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    return redirect(match)
