"""The lobby: a table that waits for its players."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from matches.core.access.permissions import (
    locks_notebook,
    notebook_for_writing,
    require_access,
    wants_fragment,
)
from matches.core.forms.fields import OwnNameForm
from matches.core.forms.house_rules import HouseRulesForm, initial_for
from matches.core.live.streams import Update, wants_stream
from matches.core.storage.writing import RefusedError
from matches.core.web.posts import Outcome, attempt, write_conditions_from
from matches.models import Access, Match, Role, Seat
from matches.table.actions.lobby import choose_game, choose_pace, name_own_seat, open_lobby, set_bot
from matches.table.event_messages import changes_of_hands
from matches.table.forms import SeatBotForm, parse_pace
from matches.table.screens.friends import describe_request
from matches.table.screens.lobby import Lobby
from matches.table.state import claim_of, request_to_answer, state_of
from matches.wording.table import LEVEL_NAMES

from .replies import enter_table, stream_seats


@require_POST
@locks_notebook
def new(request: HttpRequest) -> HttpResponse:
    match_id = write_conditions_from(request).idempotency_key
    with attempt() as outcome:
        match_id = open_lobby(notebook_for_writing(request), match_id)
    if outcome.refusal:
        messages.error(request, outcome.refusal)
        return redirect("home")
    return redirect("table:page", match_id)


def show_lobby(request: HttpRequest, access: Access) -> HttpResponse:
    seats = access.match.load_seats()

    def show() -> Update:
        context = _context(request, access, seats)
        return Update(render_to_string("table/lobby/live.html", context, request))

    if wants_stream(request):
        return stream_seats(request, access, seats, show)
    context = _context(request, access, seats)
    if context["is_hosting"]:
        context["game_form"] = HouseRulesForm(initial=initial_for(access.match.rules))
    return render(request, "table/lobby/page.html", context)


def _context(request: HttpRequest, access: Access, seats: tuple[Seat, ...]) -> dict[str, Any]:
    match, is_player = access.match, access.role == Role.PLAY
    lobby = Lobby(match, seats, access)
    # These decide what stands outside the live parts, so a change of them reloads the page.
    page_key = f"{access.role}.{access.is_host}.{lobby.host_seat}"
    opened_as = request.GET.get("lobby") or request.POST.get("lobby") or page_key
    return {
        "match": match,
        "access": access,
        "lobby": lobby,
        "is_hosting": access.is_host and is_player,
        "page_key": page_key,
        "reloads_page": not lobby.is_open or opened_as != page_key,
        "state": state_of(match, access, seats),
        "levels": LEVEL_NAMES if is_player else {},
        "link": match.links.filter(role=Role.PLAY, seat=None).first() if is_player else None,
        "name_form": OwnNameForm(initial={"name": access.notebook.own_name})
        if lobby.needs_name
        else None,
        "claim": claim_of(access),
        "asking": describe_request(request_to_answer(match, access, seats), seats, access.seat),
        "changes": changes_of_hands(match),
    }


@require_POST
def game(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access, form = _require_player(request, match_id), HouseRulesForm(request.POST)
    with attempt(access.match) as outcome:
        _check(form)
        choose_game(access, write_conditions_from(request), form.rules)
    return _answer(request, match_id, outcome)


@require_POST
def pace(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = _require_player(request, match_id)
    with attempt(access.match) as outcome:
        choose_pace(
            access, write_conditions_from(request), parse_pace(request.POST.get("pace", ""))
        )
    return _answer(request, match_id, outcome)


@require_POST
@locks_notebook
def name(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = _require_player(request, match_id)
    others = [each for seat, each in enumerate(access.match.names) if seat != access.seat]
    form = OwnNameForm(request.POST, seated=others)
    with attempt(access.match) as outcome:
        _check(form)
        name_own_seat(access, write_conditions_from(request), form.cleaned_data["name"])
    return _answer(request, match_id, outcome)


@require_POST
def bot(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access, form = _require_player(request, match_id), SeatBotForm(request.POST)
    with attempt(access.match) as outcome:
        if not form.is_valid():
            raise RefusedError(_("Choose a seat, and how strong its bot should be."))
        seat, level = form.cleaned_data["seat"], form.cleaned_data["level"]
        set_bot(access, write_conditions_from(request), seat, level)
    return _answer(request, match_id, outcome)


def _require_player(request: HttpRequest, match_id: UUID) -> Access:
    return require_access(request, match_id, kind=Match.Kind.TABLE, role=Role.PLAY)


def _check(form: Form) -> None:
    if not form.is_valid():
        raise RefusedError(
            " ".join(str(each) for errors in form.errors.values() for each in errors)
        )


def _answer(request: HttpRequest, match_id: UUID, outcome: Outcome) -> HttpResponse:
    """lobby.js gets the live part. If that sends it on to the table, a refusal waits there."""
    to_table = enter_table(match_id)
    access = require_access(request, match_id)
    if outcome.refusal and not (
        wants_fragment(request) and access.match.status == Match.Status.SEATING
    ):
        messages.error(request, outcome.refusal)
    if not wants_fragment(request):
        return to_table
    context = _context(request, access, access.match.load_seats()) | {"refusal": outcome.refusal}
    return render(request, "table/lobby/live.html", context, status=outcome.status)
