"""A match's summary, correcting its date, and deleting it."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.core.access.permissions import (
    access_if_any,
    locks_notebook,
    member_for,
    require_access,
    wants_fragment,
)
from matches.core.people import People
from matches.core.web.posts import Outcome, attempt, posted, show_form
from matches.core.web.return_url import return_url
from matches.core.web.time_zone import in_reader_zone
from matches.models import Access, Role
from matches.notebook.actions import dating
from matches.notebook.actions.deleting import delete_match, deletion_effect
from matches.notebook.date_form import DateForm
from matches.notebook.results import load_sheet
from matches.notebook.screens.summary import summary_context


@require_safe
@never_cache
@in_reader_zone
def summary(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_access(request, match_id)
    context = summary_context(load_sheet(access.match), People(access.notebook_id))
    context |= {"access": access, "may_redate": _may_redate(access)}
    context["in_details"] = wants_fragment(request)
    return render(request, "notebook/summary.html", context)


def _may_redate(access: Access) -> bool:
    return (access.role == Role.KEEP and not access.is_guest) or access.is_host


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
@locks_notebook
def redate(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_access(request, match_id)
    if not _may_redate(access):
        raise PermissionDenied(_("Only those who keep or host this match can change its date."))
    match, outcome = access.match, Outcome()
    form = DateForm(posted(request), initial={"started_at": match.started_at})
    if form.is_valid():
        with attempt() as outcome:
            seen = request.POST.get("seen", "")
            dating.redate(match_id, form.cleaned_data["started_at"], seen=seen)
            messages.success(request, _("The date has been saved."))
            return redirect(return_url(request) or reverse("notebook:summary", args=[match_id]))
    people = People(access.notebook_id)
    return show_form(request, "notebook/date.html", form, outcome, match=match, people=people)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
@locks_notebook
def delete(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = access_if_any(request, match_id)
    if access and member_for(access):
        return redirect("groups:take-out", match_id)
    if request.method != "POST":
        held = require_access(request, match_id)
        context = {"match": held.match, "effect": deletion_effect(held, held.match)}
        context["people"] = People(held.notebook_id)
        return render(request, "notebook/delete.html", context)

    # The second tap of a double tap finds the match gone, which is what it wanted.
    if access:
        with attempt():
            if delete_match(access, for_all="for_all" in request.POST):
                messages.success(request, _("The match has been deleted."))
            else:
                messages.success(request, _("The match has been taken out of your results."))
    if "from_lobby" in request.POST:
        return redirect("home")
    return redirect(return_url(request, "notebook:list") or "notebook:list")
