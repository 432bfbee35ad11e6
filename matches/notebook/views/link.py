"""The notebook's link: as a file, and opening it on another device."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import notebook_if_any
from matches.core.web.posts import Outcome, attempt
from matches.core.web.time_zone import in_reader_zone
from matches.models import Link, Match
from matches.notebook.actions.joining import join_notebook


@require_safe
@never_cache
def as_file(request: HttpRequest) -> HttpResponse:
    link = get_object_or_404(Link, notebook__devices__digest=device_digest(request))
    # The byte order mark tells a phone's viewer how to read the Turkish letters.
    response = render(request, "notebook/link.txt", {"link": link}, "text/plain; charset=utf-8")
    response.content = response.text.strip().encode("utf-8-sig") + b"\n"
    response["Content-Disposition"] = 'attachment; filename="batak-link.txt"'
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
def join(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.objects.select_related("notebook").filter(token=token).first()
    own = notebook_if_any(request)
    if link is None or link.notebook is None:
        former = Link.with_revoked.filter(token=token, notebook__isnull=False).first()
        gone = {"former": former, "has_it": former and own and former.notebook_id == own.pk}
        return render(request, "notebook/former_link.html", gone, status=HTTPStatus.NOT_FOUND)
    if own == link.notebook:
        return redirect("notebook:list")
    outcome = Outcome()
    if request.method == "POST":
        with attempt() as outcome:
            join_notebook(link, link.notebook, device_digest(request))
            messages.success(request, _("The notebook is now open on this device too."))
            return redirect("notebook:list")
    context = {
        "their_count": Match.listed().held_by(link.notebook).count(),
        "own_count": Match.listed().held_by(own).count() if own else 0,
        "refusal": outcome.refusal,
    }
    return render(request, "notebook/join.html", context, status=outcome.status)
