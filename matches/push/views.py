"""What push/push.js asks of the server, and the steps for an iPhone.

What a page sends by itself is a PUT: only a POST counts as the device having saved something.
"""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from matches.core.access.cookie import device_digest
from matches.core.access.permissions import locks_notebook, notebook_if_any
from matches.models import Link
from matches.notebook.actions.joining import get_or_create_link

from . import subscriptions
from .forms import SubscriptionForm

View = Callable[[HttpRequest], HttpResponse]


def _text(text: str, status: HTTPStatus = HTTPStatus.OK) -> HttpResponse:
    return HttpResponse(text, "text/plain; charset=utf-8", status)


def _requires_https(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest) -> HttpResponse:
        if subscriptions.is_available():
            return view(request)
        refusal = _("This site cannot send notifications, because it has no HTTPS address.")
        return _text(refusal, HTTPStatus.UNPROCESSABLE_ENTITY)

    return wrapper


@require_POST
@_requires_https
def key(request: HttpRequest) -> HttpResponse:
    """A POST, because the first one makes the key."""
    return _text(subscriptions.get_or_create_key().public_key)


@require_http_methods(["POST", "PUT", "DELETE"])
@_requires_https
def subscription(request: HttpRequest) -> HttpResponse:
    """POST turns notifications on, and DELETE off. PUT only updates, so it turns nothing on."""
    digest = device_digest(request)
    if request.method == "DELETE":
        subscriptions.unsubscribe(digest)
        return _text("off")
    form = SubscriptionForm(request.POST if request.method == "POST" else QueryDict(request.body))
    if not form.is_valid():
        return _text(form.refusal, HTTPStatus.UNPROCESSABLE_ENTITY)
    fields = form.cleaned_data | {"language": request.LANGUAGE_CODE}
    if request.method == "PUT":
        return _text("on" if subscriptions.refresh(digest, fields) else "off")
    subscriptions.subscribe(digest, fields)
    return _text("on")


@require_http_methods(["PUT"])
def looking(request: HttpRequest, topic: UUID) -> HttpResponse:
    """After "off" the page stops reporting by the clock."""
    return _text("on" if subscriptions.note_looking(device_digest(request), topic) else "off")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@locks_notebook
def iphone(request: HttpRequest) -> HttpResponse:
    """The home-screen app has cookies of its own, so a POST makes the link that it will need."""
    notebook = notebook_if_any(request)
    if request.method == "POST":
        if notebook:
            get_or_create_link(notebook)
        return redirect(request.get_full_path())
    link = Link.objects.filter(notebook=notebook).first() if notebook else None
    return render(request, "push/iphone.html", {"notebook": notebook, "link": link})
