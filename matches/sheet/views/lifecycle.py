"""Starting a sheet, ending it early, reopening it, and the rematch."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from matches.core.access.permissions import (
    locks_notebook,
    notebook_for_writing,
    notebook_if_any,
    refuse_guest,
)
from matches.core.people import People, known_names
from matches.core.storage import ending
from matches.core.storage.creating import last_hosted
from matches.core.storage.rematch import follow_rematch, start_rematch
from matches.core.storage.writing import RefusedError
from matches.core.web.posts import (
    Outcome,
    attempt,
    form_page,
    posted,
    posted_number,
    show_form,
    write_conditions_from,
)
from matches.models import Match, Notebook
from matches.sheet.actions import lifecycle
from matches.sheet.forms.players import NAME_FIELDS, NewSheetForm
from matches.sheet.screens.sheet import Sheet

from .access import require_keeper, require_reader


def start_or_show_form(
    request: HttpRequest, form: NewSheetForm, route: str = "sheet:page"
) -> HttpResponse:
    """If the form is valid, starts its sheet and goes on to that `route`."""
    outcome = Outcome()
    if form.is_valid():
        match_id = write_conditions_from(request).idempotency_key
        with attempt() as outcome:
            lifecycle.start_sheet(notebook_for_writing(request), match_id, form.plan)
        if not outcome.refusal:
            return redirect(route, match_id)
    return show_new_form(request, form, outcome)


def show_new_form(request: HttpRequest, form: NewSheetForm, outcome: Outcome) -> HttpResponse:
    context = new_form_context(notebook_if_any(request), form)
    return show_form(request, "sheet/new.html", outcome=outcome, **context)


def new_form_context(notebook: Notebook | None, form: NewSheetForm) -> dict[str, Any]:
    """Also gives the form last time's players by their present names."""
    if notebook and NAME_FIELDS[0] in form.initial:
        present = People(notebook.pk).at_table(form.initial[field] for field in NAME_FIELDS)
        form.initial.update(zip(NAME_FIELDS, present, strict=True))
    return {"form": form, "known": known_names(notebook)}


@form_page
@never_cache
@locks_notebook
def new_from_paper(request: HttpRequest) -> HttpResponse:
    """A new sheet that leads on to the paper form."""
    last = last_hosted(notebook_if_any(request), Match.Kind.SHEET)
    return start_or_show_form(request, NewSheetForm(posted(request), last), "sheet:paper")


@form_page
@never_cache
@locks_notebook
def rematch(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_keeper(request, match_id)
    refuse_guest(access)
    form = NewSheetForm(posted(request), access.match)
    if form.is_valid():
        key, owner, plan = (
            write_conditions_from(request).idempotency_key,
            access.notebook,
            form.plan,
        )
        with attempt() as outcome:
            again = start_rematch(match_id, lambda _old: lifecycle.start_sheet(owner, key, plan))
            if again.pk != key:
                raise RefusedError(_("A rematch has been started on another device."))
        return _back_to_sheet(request, match_id if outcome.refusal else key, outcome)
    known = known_names(access.notebook)
    return show_form(request, "sheet/new.html", form, Outcome(), known=known, match=access.match)


@require_POST
@locks_notebook
def follow(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_reader(request, match_id)
    if (rematch_id := access.match.rematch_id) is None:
        raise Http404
    with attempt() as outcome:
        follow_rematch(access, rematch_id)
    return _back_to_sheet(request, match_id if outcome.refusal else rematch_id, outcome)


@form_page
@never_cache
def end(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_keeper(request, match_id)
    if request.method == "POST":
        with attempt() as outcome:
            ending.end_early(
                match_id, write_conditions_from(request), posted_number(request, "deals")
            )
        return _back_to_sheet(request, match_id, outcome)
    if access.match.is_over:
        return redirect(access.match)
    return render(request, "sheet/end.html", {"sheet": Sheet(access), "match": access.match})


@require_POST
def reopen(request: HttpRequest, match_id: UUID) -> HttpResponse:
    require_keeper(request, match_id)
    with attempt() as outcome:
        ending.reopen(match_id, write_conditions_from(request))
    return _back_to_sheet(request, match_id, outcome)


def _back_to_sheet(request: HttpRequest, match_id: UUID, outcome: Outcome) -> HttpResponse:
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    return redirect("sheet:page", match_id)
