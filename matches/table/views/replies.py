"""The table as a page or a fragment."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from matches.core.attempts import Outcome, attempt
from matches.core.visitors import wants_fragment
from matches.models import Access, Match
from matches.table.actions.bots import move_bots
from matches.table.screens.cues import Cursor
from matches.table.screens.screen import Screen
from matches.table.state import Table, load_table


def enter_table(match_id: UUID) -> HttpResponse:
    """After a write that may have dealt the first cards."""
    match = get_object_or_404(Match, pk=match_id)
    if match.status == Match.Status.RUNNING:
        with attempt(match):
            move_bots(load_table(match))
    return redirect(match)


def show_table(
    request: HttpRequest, access: Access, table: Table, outcome: Outcome | None = None
) -> HttpResponse:
    seen = Cursor.parse(request.POST.get("cursor") or request.GET.get("cursor", ""))
    return render(
        request,
        "table/table.html" if wants_fragment(request) else "table/page.html",
        {"screen": Screen.of(table, access, seen), "refusal": outcome.refusal if outcome else ""},
        status=outcome.status if outcome else HTTPStatus.OK,
    )


def answer_write(
    request: HttpRequest, access: Access, table: Table | None, outcome: Outcome
) -> HttpResponse:
    """Move any bot that is due, and show where that leaves the table.

    `table` is what the write returned, or `None` if it did not go through.
    """
    match = table.match if table else get_object_or_404(Match, pk=access.match_id)
    if match.status != Match.Status.SEATING:
        table = table or load_table(match)
        with attempt(match):
            table = move_bots(table)
        if wants_fragment(request):
            return show_table(request, access, table, outcome)
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    return redirect(match)
