"""Pages that change more than the next step: a past deal, the setup, a stretch from paper."""

from collections.abc import Sequence
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from matches.actions.sheet.correcting import ClashError, correct_deal, correct_setup
from matches.actions.sheet.entering import copy_from_paper
from matches.forms.sheet_deals import CorrectionForm
from matches.forms.sheet_paper import PaperForm
from matches.forms.sheet_setup import SetupForm
from matches.presenters.sheet import Sheet, turn_of
from matches.presenters.sheet_changes import clash_between, describe_correction
from matches.rules.standings import Row
from matches.views.writes import Outcome, attempt, ticket_from

from .access import require_keeper
from .form_pages import form_page, posted, show_form


@form_page
@never_cache
def correct(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    sheet = Sheet(require_keeper(request, match_id))
    match, standings = sheet.match, sheet.standings
    entries = [entry for entry in sheet.entries if entry.number == number]
    if not entries:
        if request.method != "POST":
            raise Http404
        messages.error(request, _("That deal has been taken back, so nothing was changed."))
        return redirect(match)

    form = CorrectionForm(posted(request), sheet.seats, standings, entries)
    outcome = Outcome()
    clashes: Sequence[Row] = ()
    if form.is_valid():
        agreed = request.POST.get("swap", "").split()
        swap_with = {row.number for row in standings.rows if str(row.number) in agreed}
        with attempt(match) as outcome:
            try:
                after = correct_deal(
                    match_id, ticket_from(request), form.correction, swap_with=swap_with
                )
            except ClashError as error:
                clashes = error.rows
                raise
            sentences = describe_correction(number, standings, after, sheet.names)
            messages.success(request, " ".join(sentences))
        if not outcome.refusal:
            return redirect(match)
    elif form.is_bound:
        outcome = Outcome(form.refusal, HTTPStatus.UNPROCESSABLE_ENTITY)
    return show_form(
        request,
        "sheet/correct.html",
        form,
        outcome,
        match=match,
        turn=turn_of(standings, sheet.seats, form.row.announcer, form.counts),
        clashes=[clash_between(form.row, row, sheet.names) for row in clashes],
    )


@form_page
@never_cache
def setup(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_keeper(request, match_id)
    form, outcome = SetupForm(posted(request), access.match), Outcome()
    if form.is_valid():
        with attempt(access.match) as outcome:
            correct_setup(match_id, ticket_from(request), form.setup, access.notebook)
            messages.success(request, _("The players and rules are saved."))
        if not outcome.refusal:
            return redirect(access.match)
    return show_form(request, "sheet/setup.html", form, outcome, match=access.match)


@form_page
@never_cache
def paper(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = require_keeper(request, match_id).match
    ticket = ticket_from(request)
    # A repeat is told apart first: the rows that it filled are no longer in the form.
    if match.is_over or match.receipts.filter(key=ticket.key).exists():
        return redirect(match)
    form, outcome = PaperForm(posted(request), match.load_standings(), match.names), Outcome()
    if form.is_valid():
        with attempt(match) as outcome:
            copy_from_paper(match_id, ticket, form.steps)
        if not outcome.refusal:
            return redirect(match)
    return show_form(request, "sheet/paper.html", form, outcome, match=match)
