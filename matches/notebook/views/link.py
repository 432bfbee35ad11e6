"""The notebook's link: keeping it safe, and opening it on another device."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import locks_notebook, notebook_for_writing, notebook_if_any
from matches.core.web.posts import Outcome, attempt, posted_number
from matches.core.web.return_url import return_url
from matches.core.web.time_zone import in_reader_zone
from matches.models import Link, Match, Notebook
from matches.notebook.actions.joining import get_or_create_link, join_notebook


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def keep(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer_offer(request)
    link = Link.objects.filter(notebook__devices__digest=device_digest(request)).first()
    return render(request, "notebook/link.html", {"link": link})


def _answer_offer(request: HttpRequest) -> HttpResponse:
    match request.POST.get("answer"):
        case Notebook.LinkOffer.DECLINED:
            own = Notebook.objects.filter(devices__digest=device_digest(request))
            own.filter(link_offer=Notebook.LinkOffer.OPEN).update(
                link_offer=Notebook.LinkOffer.DECLINED
            )
        case Notebook.LinkOffer.SAVED:
            if not _mark_saved(request, posted_number(request, "link")):
                messages.error(request, _("That link has been replaced meanwhile."))
                return redirect(request.get_full_path())
        case _:
            get_or_create_link(notebook_for_writing(request))
            return redirect(request.get_full_path())
    return redirect(return_url(request) or "notebook:devices")


def _mark_saved(request: HttpRequest, link_id: int | None) -> bool:
    """False if that is no longer the link of the browser's notebook."""
    notebook = notebook_if_any(request)
    if notebook is None or link_id is None:
        return False
    current = Notebook.objects.filter(pk=notebook.pk, links=link_id, links__revoked_at=None)
    return bool(current.update(link_offer=Notebook.LinkOffer.SAVED))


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
