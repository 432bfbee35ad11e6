"""A match's summary, and deleting it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.core.attempts import attempt
from matches.core.time_zone import in_reader_zone
from matches.core.visitors import access_if_any, require_access
from matches.core.way_back import way_back
from matches.notebook.actions.deleting import delete_match
from matches.notebook.parting import parting
from matches.notebook.results import load_sheet
from matches.notebook.screens.summary import summary_context


@require_safe
@never_cache
@in_reader_zone
def summary(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access = require_access(request, match_id)
    context = {"access": access, **summary_context(load_sheet(access.match))}
    return render(request, "notebook/summary.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
def delete(request: HttpRequest, match_id: UUID) -> HttpResponse:
    if request.method != "POST":
        held = require_access(request, match_id)
        context = {"match": held.match, "parting": parting(held, held.match)}
        return render(request, "notebook/delete.html", context)

    # The second tap of a double tap finds the match gone, which is what it wanted.
    if access := access_if_any(request, match_id):
        with attempt():
            if delete_match(access, for_all="for_all" in request.POST):
                messages.success(request, _("The match has been deleted."))
            else:
                messages.success(request, _("The match has been taken out of your notebook."))
    return redirect(way_back(request, "notebook:list") or "notebook:list")
