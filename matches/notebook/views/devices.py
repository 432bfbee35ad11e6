"""The page for backup and devices: the notebook's link, and naming and removing devices."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import locks_notebook, notebook_for_writing, notebook_if_any
from matches.core.web.posts import posted_number
from matches.core.web.return_url import return_url
from matches.core.web.time_zone import in_reader_zone
from matches.models import Device, Link, Notebook
from matches.models.notebook import MAX_DEVICE_NAME_LENGTH
from matches.notebook.actions.devices import remove_device, replace_link
from matches.notebook.actions.joining import get_or_create_link
from matches.notebook.screens.devices import list_devices

_NAME = forms.CharField(max_length=MAX_DEVICE_NAME_LENGTH, required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@in_reader_zone
@locks_notebook
def devices(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer_offer(request)
    return _show_devices(request)


def _show_devices(
    request: HttpRequest, status: int = HTTPStatus.OK, **context: Any
) -> HttpResponse:
    if notebook := notebook_if_any(request):
        held = (notebook.accesses, notebook.memberships, notebook.daily_attempts)
        context |= {
            "link": Link.objects.filter(notebook=notebook).first(),
            "is_saved": notebook.link_offer == Notebook.LinkOffer.SAVED,
            "devices": list_devices(notebook, device_digest(request)),
            "has_matches": any(rows.exists() for rows in held),
        }
    return render(request, "notebook/devices.html", context, status=status)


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


@require_POST
@never_cache
@in_reader_zone
def name(request: HttpRequest) -> HttpResponse:
    device_id, typed = posted_number(request, "device") or 0, request.POST.get("name", "")
    shared = Device.objects.filter(notebook__devices__digest=device_digest(request))
    try:
        cleaned = " ".join(_NAME.clean(typed).split())
    except forms.ValidationError as error:
        refused = {"device": device_id, "name": typed, "error": error.messages[0]}
        return _show_devices(request, HTTPStatus.UNPROCESSABLE_ENTITY, refused=refused)
    if not shared.filter(pk=device_id).update(name=cleaned):
        return _back_to_list(request, _("That device is not in this notebook."))
    return _back_to_list(request, "", _("The name is saved."))


@require_POST
@locks_notebook
def remove(request: HttpRequest) -> HttpResponse:
    if (notebook := notebook_if_any(request)) is None:
        refusal = _("This device no longer has that notebook, so nothing was changed.")
        return _back_to_list(request, refusal)
    if not remove_device(notebook, device_digest(request), posted_number(request, "device")):
        # No error, since the second half of a double tap ends here.
        return _back_to_list(request, "", _("That device is not in this notebook."))
    done = _(
        "The device has been removed, and the notebook has a new link. If you saved or "
        "printed the old one, do so again."
    )
    return _back_to_list(request, "", done)


@require_POST
@locks_notebook
def replace(request: HttpRequest) -> HttpResponse:
    notebook = notebook_for_writing(request)
    replace_link(notebook, device_digest(request), remove_others="shut_out" in request.POST)
    return _back_to_list(request, "", _("The old link no longer works. Here is the new one."))


def _back_to_list(request: HttpRequest, refusal: str, done: str = "") -> HttpResponse:
    if refusal:
        messages.error(request, refusal)
    else:
        messages.success(request, done)
    return redirect("notebook:devices")
