"""Pages that change more than the next step: a past deal, the setup, a stretch from paper."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from matches.core.storage.writing import StaleError, WriteConditions
from matches.core.web.posts import (
    Outcome,
    attempt,
    form_page,
    posted,
    show_form,
    write_conditions_from,
)
from matches.models import Match
from matches.rules.corrections import contract_in
from matches.sheet.actions.correcting import ClashError, correct_deal, correct_setup
from matches.sheet.actions.entering import copy_from_paper
from matches.sheet.actions.totals import TotalChange, TotalsChangeError
from matches.sheet.forms.correction import CorrectionForm, deal_values
from matches.sheet.forms.edits import Edit
from matches.sheet.forms.paper import PaperForm, paper_values
from matches.sheet.forms.setup import SetupForm, setup_values
from matches.sheet.screens.changes import (
    clash_between,
    describe_correction,
    penalties_by_contract,
    scores_by_contract,
)
from matches.sheet.screens.sheet import Sheet, turn_of

from .access import require_keeper


@form_page
@never_cache
def correct(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    sheet = Sheet(require_keeper(request, match_id))
    match, standings = sheet.match, sheet.standings
    if _is_repeat(request, match):
        return redirect(match)
    entries = [entry for entry in sheet.entries if entry.number == number]
    saved = deal_values(sheet.as_they_lay, sheet.seats, number, entries)
    edit = Edit.begin(posted(request), saved, match, f"deal {number}")
    if not entries and "seen" not in request.POST:
        if request.method != "POST":
            raise Http404
        messages.error(request, _("That deal has been taken back, so nothing was changed."))
        return redirect(match)

    has_cards = any(entry.cards for entry in entries[-1:])
    noted = sheet.rulings_by_deal.get(number, ())
    form = CorrectionForm(
        posted(request), edit, sheet.seats, standings.rules, noted, has_cards=has_cards
    )
    outcome = Outcome()
    if form.is_valid():
        agreed = request.POST.get("swap", "").split()
        swap_with = {row.number for row in standings.rows if str(row.number) in agreed}
        with attempt(match) as outcome:
            after = correct_deal(
                match_id,
                _conditions_for(request, match, form.edit),
                form.correction(number),
                request.POST.get("totals", ""),
                swap_with=swap_with,
            )
            sentences = describe_correction(number, standings, after, sheet.names)
            messages.success(request, " ".join(sentences))
        if not outcome.refusal:
            return redirect(match)
        form = form.rebased_form()
    elif form.is_bound:
        outcome = Outcome(form.refusal, HTTPStatus.UNPROCESSABLE_ENTITY)
    line = contract_in(sheet.as_they_lay, number)
    announcer = standings.announcer_of(number)
    clashes = outcome.error.rows if isinstance(outcome.error, ClashError) else ()
    return show_form(
        request,
        "sheet/correct.html",
        form,
        outcome,
        match=match,
        number=number,
        line=line,
        counted=contract_in(standings, number),
        penalties=penalties_by_contract(sheet, announcer, noted),
        totals=[TotalChange(seat.pk, seat.name, seat.total, seat.total) for seat in sheet.seats],
        turn=turn_of(standings, sheet.seats, announcer, line[0] if line else None, form.counts),
        scores=scores_by_contract(standings, announcer),
        clashes=[clash_between(number, line, row, sheet.names) for row in clashes],
    )


@form_page
@never_cache
def setup(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_keeper(request, match_id)
    match = access.match
    if _is_repeat(request, match):
        return redirect(match)
    edit = Edit.begin(posted(request), setup_values(match), match, "setup")
    form, outcome = SetupForm(posted(request), edit), Outcome()
    if form.is_valid():
        with attempt(match) as outcome:
            conditions = _conditions_for(request, match, form.edit)
            agreed = request.POST.get("totals", "")
            correct_setup(match_id, conditions, form.setup, agreed, as_guest=access.is_guest)
            messages.success(request, _("The players and rules are saved."))
        if not outcome.refusal:
            return redirect(match)
        if not isinstance(outcome.error, TotalsChangeError):
            form = form.rebased_form()
    return show_form(request, "sheet/setup.html", form, outcome, match=match)


@form_page
@never_cache
def paper(request: HttpRequest, match_id: UUID) -> HttpResponse:
    sheet = Sheet(require_keeper(request, match_id))
    match = sheet.match
    if _is_repeat(request, match) or (match.is_over and request.method != "POST"):
        return redirect(match)
    saved = paper_values(sheet.standings, sheet.seats)
    edit = Edit.begin(posted(request), saved, match, "paper")
    form = PaperForm(posted(request), edit, sheet.standings, sheet.seats, sheet.rulings_by_deal)
    outcome = Outcome()
    if form.is_valid():
        with attempt(match) as outcome:
            conditions = _conditions_for(request, match, form.edit)
            copy_from_paper(match_id, conditions, form.paper, request.POST.get("totals", ""))
        if not outcome.refusal:
            return redirect(match)
    context = {"match": match, "ended_early": sheet.ended_early}
    return show_form(request, "sheet/paper.html", form, outcome, **context)


def _is_repeat(request: HttpRequest, match: Match) -> bool:
    """Whether this POST was saved before. Check first, or it would collide with its own write."""
    return (
        request.method == "POST"
        and match.idempotency_keys.filter(
            key=write_conditions_from(request).idempotency_key
        ).exists()
    )


def _conditions_for(request: HttpRequest, match: Match, edit: Edit) -> WriteConditions:
    """Conditions that expect the version the edit was merged with. Raises on a collision."""
    if edit.collisions and edit.seen_is_unknown:
        raise StaleError(_("Not saved yet: this page was out of date. Which is right?"))
    if edit.collisions:
        raise StaleError(_("Not saved yet: another device has changed this too."))
    return write_conditions_from(request)._replace(expected_version=match.version)
