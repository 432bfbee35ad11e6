"""The sheet's own page, and the steps that are entered on it."""

from functools import lru_cache
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.core.access.permissions import wants_fragment
from matches.core.live.streams import Update, answers_polls, match_stream, wants_stream
from matches.core.storage.writing import RefusedError
from matches.core.web.posts import attempt, write_conditions_from
from matches.models import Access, Role
from matches.rules import HouseRules
from matches.sheet.actions import entering
from matches.sheet.forms.deals import StepForm
from matches.sheet.screens.changes import (
    conflict_over,
    describe_new_rulings,
    describe_new_targets,
    describe_undo,
)
from matches.sheet.screens.referee import Referee
from matches.sheet.screens.sheet import Sheet

from .access import require_keeper, require_reader


@require_safe
@never_cache
@answers_polls
def page(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_reader(request, match_id)
    if wants_stream(request):
        return _stream(request, access, "sheet/live.html")
    return _show(request, Sheet(access))


@require_safe
@never_cache
@answers_polls
def large(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_reader(request, match_id)
    if wants_stream(request):
        return _stream(request, access, "sheet/large_live.html")
    template = "sheet/large_live.html" if wants_fragment(request) else "sheet/large.html"
    return render(request, template, _context(Sheet(access)))


@require_safe
@never_cache
def referee(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """The inside of the referee's dialog. Without scripts, the rules page has the rulings."""
    access = require_reader(request, match_id)
    match, seats = access.match, list(access.match.seats.all())
    if not wants_fragment(request):
        return redirect(reverse("rules", query={"match": match_id}, fragment="fouls"))
    names, seat_ids = tuple(seat.name for seat in seats), tuple(seat.pk for seat in seats)
    keeps = access.role == Role.KEEP
    return HttpResponse(_referee(match_id, match.rules, names, seat_ids, keeps, get_language()))


@lru_cache(maxsize=32)
def _referee(
    match_id: UUID,
    rules: HouseRules,
    names: tuple[str, ...],
    seat_ids: tuple[int, ...],
    keeps: bool,
    language: str,
) -> str:
    """Cached, since every device at the table asks for it, and again for its offline copy."""
    context = {"match_id": match_id, "rules": rules, "keeps": keeps}
    return render_to_string(
        "sheet/referee/dialog.html", context | {"referee": Referee(rules, names, seat_ids)}
    )


@require_POST
@never_cache
def enter(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_keeper(request, match_id)
    form = StepForm(request.POST, list(access.match.seats.all()))
    if not form.is_valid():
        sheet = Sheet(access, typed=form.counts)
        return _show(request, sheet, HTTPStatus.UNPROCESSABLE_ENTITY, refusal=form.refusal)
    step, values = form.step, form.cleaned_data
    with attempt(access.match) as outcome:
        entering.enter(match_id, write_conditions_from(request), step, reopen=values["reopen"])
    sheet = Sheet(require_reader(request, match_id))
    if isinstance(outcome.error, entering.AlreadySavedError):
        return _show_saved(request, sheet, outcome.refusal, notice_id="already-saved")
    if not outcome.refusal:
        notice = describe_new_targets(sheet, step.number, values["targets"])
        if step.line.tricks and (news := describe_new_rulings(sheet, step, values["rulings"])):
            return _show_saved(request, sheet, f"{news} {notice}".strip(), notice_id="new-rulings")
        return _show_saved(request, sheet, notice, notice_id="new-targets")
    conflict = conflict_over(step, sheet, outcome.refusal)
    return _show(request, sheet, outcome.status, conflict=conflict, refused_at=access.match.version)


@require_POST
@never_cache
def undo(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match, notice = require_keeper(request, match_id).match, ""
    form = StepForm(request.POST, list(match.seats.all()))
    with attempt(match) as outcome:
        step, note = (form.step, form.cleaned_data["note"]) if form.is_valid() else (None, "")
        if step is None and "number" in request.POST:
            raise RefusedError(form.refusal)
        rulings, reopen = form.cleaned_data.get("rulings", ""), form.cleaned_data["reopen"]
        conditions = write_conditions_from(request)
        undone = entering.undo(match_id, conditions, step, note, rulings=rulings, reopen=reopen)
        notice = describe_undo(undone, match.names)
    sheet = Sheet(require_reader(request, match_id))
    if not outcome.refusal:
        return _show_saved(request, sheet, notice)
    if isinstance(outcome.error, entering.EndedError):
        return _show(request, sheet, outcome.status, undo_ended=True, refused_at=match.version)
    return _show(request, sheet, outcome.status, refusal=outcome.refusal)


def _show_saved(request: HttpRequest, sheet: Sheet, notice: str, **extra: Any) -> HttpResponse:
    if wants_fragment(request):
        return _show(request, sheet, notice=notice, **extra)
    if notice:
        messages.success(request, notice)
    return redirect(sheet.match)


def _show(
    request: HttpRequest, sheet: Sheet, status: HTTPStatus = HTTPStatus.OK, **extra: Any
) -> HttpResponse:
    whole_page = not wants_fragment(request)
    context = {**_context(sheet), "whole_page": whole_page, **extra}
    template = "sheet/page.html" if whole_page else "sheet/live.html"
    return render(request, template, context, status=status)


def _stream(request: HttpRequest, access: Access, template: str) -> HttpResponse:
    def show() -> Update:
        return Update(render_to_string(template, _context(Sheet(access)), request))

    return match_stream(request, access, str(access.match.version), show)


def _context(sheet: Sheet) -> dict[str, Any]:
    return {"sheet": sheet, "match": sheet.match, "page_url": sheet.match.get_absolute_url()}
