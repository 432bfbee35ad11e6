"""Seating and starting a round, looking back at one, and dealing with a table in trouble."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.core.access.permissions import locks_notebook
from matches.core.web.posts import attempt, form_page, posted_number, write_conditions_from
from matches.evenings.actions import rounds as actions
from matches.evenings.actions.evenings import AlreadyStartedError
from matches.evenings.forms import SeatingForm
from matches.evenings.screens import proposed_cards, table_cards
from matches.evenings.seating import Seating
from matches.evenings.state import EveningState, load_evening
from matches.models import Evening, Match

from .access import require_evening
from .evenings import run_action


@form_page
@never_cache
@locks_notebook
def next_round(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    """The evening's page posts its proposal here. To swap people first, one opens this page."""
    _member, evening = require_evening(request, evening_id, keeper=True)
    if request.method != "POST":
        state = load_evening(evening)
        if state.is_over or state.running or not state.table_count:
            return redirect(evening)
        return _show_seating(request, state, state.next_number, state.proposal)
    form = SeatingForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("The evening has moved on. This is how it stands."))
        return redirect(evening)
    if "swap" in request.POST:
        return _swap(request, load_evening(evening), form)
    return _start(request, evening, form)


def _swap(request: HttpRequest, state: EveningState, form: SeatingForm) -> HttpResponse:
    number, pair = form.cleaned_data["number"], set(request.POST.getlist("pair"))
    if len(pair) != 2 or not pair <= set(form.cleaned_data["seats"]):
        refusal = _("Choose two people to swap.")
        return _show_seating(request, state, number, form.seating, refusal=refusal)
    return _show_seating(request, state, number, form.swapped(state, *pair), swapped=pair)


def _show_seating(
    request: HttpRequest, state: EveningState, number: int, seating: Seating, **extra: object
) -> HttpResponse:
    context = {
        "evening": state.evening,
        "number": number,
        "form": SeatingForm.showing(number, seating),
        "cards": proposed_cards(state, seating),
        "sitting_out": seating.sitting_out,
    }
    return render(request, "evenings/seating.html", context | extra)


def _start(request: HttpRequest, evening: Evening, form: SeatingForm) -> HttpResponse:
    round_id = write_conditions_from(request).idempotency_key
    with attempt() as outcome:
        actions.start_round(evening, round_id, form.cleaned_data["number"], form.seating)
    if isinstance(outcome.error, AlreadyStartedError):
        messages.info(request, outcome.refusal)
        return redirect(outcome.error.started)
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    started = Match.objects.filter(round=round_id, evening=evening)[:2]
    return redirect(started[0] if len(started) == 1 else evening)


@require_POST
@locks_notebook
def cancel(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    cancelling = partial(actions.cancel_round, round_id=request.POST.get("round", ""))
    return redirect(run_action(request, evening_id, cancelling))


@require_POST
@locks_notebook
def shorten(request: HttpRequest, evening_id: UUID) -> HttpResponse:
    """For one table, or without a `table` for all."""
    number, table = posted_number(request, "round"), posted_number(request, "table")
    shortening = partial(actions.shorten, round_number=number, table_number=table)
    return redirect(run_action(request, evening_id, shortening))


@require_safe
@never_cache
def past_round(request: HttpRequest, evening_id: UUID, number: int) -> HttpResponse:
    member, evening = require_evening(request, evening_id)
    state = load_evening(evening)
    shown = next((each for each in state.rounds if each.number == number), None)
    if shown is None:
        raise Http404
    context = {"evening": evening, "member": member, "round": shown}
    context |= {"cards": table_cards(state, shown.tables), "sitting_out": shown.sitting_out}
    return render(request, "evenings/round.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def trouble(request: HttpRequest, evening_id: UUID, match_id: UUID) -> HttpResponse:
    """What the organiser can do about a running table. Its own form is for a player who leaves."""
    if request.method == "POST":
        deals = posted_number(request, "deals") if "end" in request.POST else None
        if name := request.POST.get("name"):
            leaving = partial(actions.leave_match, match_id=match_id, name=name, deals_seen=deals)
            return redirect(run_action(request, evening_id, leaving))
    _member, evening = require_evening(request, evening_id, keeper=True)
    state = load_evening(evening)
    table = next((each for each in state.running if each.match.pk == match_id), None)
    if table is None or state.is_over:
        return redirect(evening)
    standings, current = table.match.load_standings(), state.rounds[-1]
    context = {
        "evening": evening,
        "table": table,
        "soonest_end": actions.soonest_end(standings),
        "last_even_deal": actions.last_even_deal(standings),
        "may_cancel": table.round_number == current.number and not current.has_scores,
        "round": current,
        "has_others": len(state.running) > 1,
        "refusal": _("Choose who is leaving.") if request.method == "POST" else "",
    }
    return render(request, "evenings/trouble.html", context)
