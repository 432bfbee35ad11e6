"""Keep score, for any number of people."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from matches.core.access.permissions import locks_notebook, notebook_for_writing, notebook_if_any
from matches.core.storage.creating import last_hosted
from matches.core.web.posts import attempt, form_page, posted, write_conditions_from
from matches.evenings.actions.evenings import EveningPlan, start_without_group
from matches.evenings.forms import KeepScoreForm
from matches.models import Match
from matches.sheet.views.lifecycle import show_new_form, start_or_show_form


@form_page
@never_cache
@locks_notebook
def keep_score(request: HttpRequest) -> HttpResponse:
    """Three names start a sheet, and more an evening."""
    last = last_hosted(notebook_if_any(request), Match.Kind.SHEET)
    form = KeepScoreForm(posted(request), last)
    if not (form.is_valid() and form.is_evening):
        return start_or_show_form(request, form)
    evening_id = write_conditions_from(request).idempotency_key
    with attempt() as outcome:
        plan = EveningPlan(form.names, form.rules)
        start_without_group(notebook_for_writing(request), evening_id, plan)
    if outcome.refusal:
        return show_new_form(request, form, outcome)
    return redirect("evenings:page", evening_id)
