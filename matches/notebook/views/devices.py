"""The notebook's link: making it, replacing it, and opening it on another device."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from matches.core.attempts import Outcome, attempt
from matches.core.cookie import device_digest
from matches.core.visitors import notebook_for_writing, notebook_if_any
from matches.models import Link, Match
from matches.notebook.actions.joining import join_notebook, offer_link, replace_link


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def devices(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        offer_link(notebook_for_writing(request))
        return redirect("notebook:devices")
    notebook = notebook_if_any(request)
    link = Link.objects.filter(notebook=notebook).first() if notebook else None
    guests = link.devices.exclude(digest=device_digest(request)).count() if link else 0
    return render(request, "notebook/devices.html", {"link": link, "guests": guests})


@require_POST
def replace(request: HttpRequest) -> HttpResponse:
    shut_out = "shut_out" in request.POST
    replace_link(notebook_for_writing(request), device_digest(request), shut_out=shut_out)
    messages.success(request, _("The old link no longer works. Here is the new one."))
    return redirect("notebook:devices")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(Link, token=token, notebook__isnull=False)
    assert link.notebook is not None
    own = notebook_if_any(request)
    if own == link.notebook:
        return redirect("notebook:list")
    outcome = Outcome()
    if request.method == "POST":
        with attempt() as outcome:
            join_notebook(link, link.notebook, device_digest(request))
            messages.success(request, _("The notebook is now open on this device too."))
            return redirect("notebook:list")
    context = {
        "their_count": Match.listed().filter(accesses__notebook=link.notebook).count(),
        "own_count": Match.listed().filter(accesses__notebook=own).count() if own else 0,
        "refusal": outcome.refusal,
    }
    return render(request, "notebook/join.html", context, status=outcome.status)
