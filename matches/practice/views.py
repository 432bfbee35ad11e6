"""A puzzle, and trying a deal again."""

from copy import copy
from dataclasses import replace
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from matches.bots.review.decisions import Choice
from matches.core.access.permissions import (
    locks_notebook,
    notebook_if_any,
    require_access,
    wants_fragment,
)
from matches.core.display.standings import remaining_by_player
from matches.core.web.posts import attempt, posted_number, write_conditions_from
from matches.practice.history import load_history
from matches.practice.puzzles import Puzzle, all_puzzles, queue_of
from matches.practice.retries import start_retry
from matches.review.screens.findings import choice_of, finding_of
from matches.review.screens.moments import moments_of
from matches.review.views.parts import require_deal
from matches.review.work import queue_outdated_reviews
from matches.rules import Game, Phase, Standings
from matches.rules.cards import format_cards
from matches.table.screens.hand import hand_fan
from matches.table.screens.screen import Screen
from matches.table.state import Shown, Table
from matches.wording.games import deal_title, describe_rule, game_name
from matches.wording.names import names_for

_RULES_THAT_MATTER = (
    *("passes", "repeat", "kupon", "draw_first", "draw_early"),
    *("leader", "must_trump", "must_beat"),
)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def puzzle(request: HttpRequest) -> HttpResponse:
    """The one that `?puzzle=` names, and with `answered` the verdict on that answer.

    The address says all that is shown, so that Back and a reload return to the same page.
    Without a query it leads to the next puzzle.
    """
    notebook, key = notebook_if_any(request), request.GET.get("puzzle")
    history = load_history(notebook)
    waiting = queue_of(notebook, history).waiting
    named = [each for each in all_puzzles(history) if each.key == key] if key else waiting
    found = Puzzle.load(named[0]) if named else None
    if found is None:
        if key:
            messages.error(request, _("That puzzle’s match is not in your results."))
        return redirect("learn:index")
    address = reverse("practice:puzzle", query={"puzzle": found.key})
    if not key:
        return redirect(address)
    if request.method != "POST":
        text = request.GET.get("answered")
        context = _puzzle_context(found, None if text is None else found.answer_to_show(text))
        return render(request, "practice/puzzle.html", {**context, "waiting": len(waiting)})

    with attempt(found.access.match) as outcome:
        query = {"puzzle": found.key, "answered": found.answer(request.POST.get("move", ""))}
        return redirect(reverse("practice:puzzle", query=query))
    messages.error(request, outcome.refusal)
    return redirect(address)


def _puzzle_context(found: Puzzle, answer: Choice | None) -> dict[str, Any]:
    access, view, position = found.access, found.view, found.entry.stored.position
    # The deal is over, so this unsaved copy may use a seat that was restored from a file.
    access = copy(access)
    access.seat = access.own_seat
    seats = access.match.load_seats()
    for seat in seats:
        if seat.away:  # That concerns the deal that is running now.
            seat.bot_level, seat.away = "", False
    table = Table(access.match, seats, position, found.deal)
    screen = Screen.of(table, access, Shown(position, found.deal))
    screen = replace(screen, view=view, is_final=False)
    is_played_from_hand = answer is None and view.phase is Phase.PLAY
    context = {
        "puzzle": found,
        "screen": screen,
        "hand": screen.hand if is_played_from_hand else hand_fan(replace(view, turn=None), ()),
        "discards": [(format_cards(way), way) for way in found.discards_on_offer],
        "tricks": [screen.laid(trick) for trick in view.tricks],
        "setting": _setting(view.standings),
    }
    if view.phase is Phase.DRAW and not view.standings.contract:  # What may yet be trumps?
        context["remaining"] = remaining_by_player(
            view.standings, names_for(view.seat, screen.names)
        )
    if answer is not None:
        moments = moments_of(found.entries, screen.names, access.seat)
        context["finding"] = finding_of(
            found.entry, found.mistake, moments, screen.names, access.seat
        )
        context["answer"] = choice_of(answer, screen.names, access.seat)
        context["is_right"] = found.is_right(answer)
    return context


def _setting(standings: Standings) -> list[str]:
    """The game, the deal, and the house rules that can change what is best."""
    rules, values = standings.rules, standings.rules.every_value()
    differing = (rule for rule in Game.BATAK.differences(rules) if rule in _RULES_THAT_MATTER)
    return [
        game_name(rules),
        deal_title(rules, standings.number),
        *(describe_rule(rule, values[rule]) for rule in differing),
    ]


@require_POST
@never_cache
def refresh(request: HttpRequest) -> HttpResponse:
    """Queue the outdated reviews that this notebook's puzzles and progress need, and no others."""
    queue_outdated_reviews([each.deal_id for each in load_history(notebook_if_any(request))])
    if wants_fragment(request):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return redirect("learn:index")


@require_POST
@locks_notebook
def try_again(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    access, key = require_access(request, match_id), write_conditions_from(request).idempotency_key
    entries = require_deal(access.match, number)
    with attempt() as outcome:
        seat = start_retry(access, entries, posted_number(request, "at"), key)
        if seat != access.own_seat:
            name = access.match.names[seat]
            messages.info(request, _("You are playing %(name)s’s cards.") % {"name": name})
    if outcome.refusal:
        messages.error(request, outcome.refusal)
        return redirect("review:deal", match_id, number)
    return redirect("table:page", key)
