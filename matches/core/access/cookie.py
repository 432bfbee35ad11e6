"""The cookie that holds a browser's notebook. It is given at the first write, never on a visit.

A request without the cookie may come from a browser that has one and withheld it, as some do on
the way in from another app. A new cookie would take the place of that one for good.
"""

import hashlib
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from http import HTTPStatus

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from matches.models import Device
from matches.models.notebook import MAX_USER_AGENT_LENGTH

COOKIE_NAME = "batak_notebook"
# The longest that browsers allow. Every page view starts it again.
COOKIE_AGE = 400 * 24 * 60 * 60
_WELL_FORMED = re.compile(r"[\w-]{43}", re.ASCII)
# In request.META only if the cookie is missing: whether a POST has reached its view.
_FIRST_WRITE = "batak.first_write"


def device_digest(request: HttpRequest) -> str:
    return hashlib.sha256(request.COOKIES[COOKIE_NAME].encode()).hexdigest()


class NotebookCookieMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        has_cookie = bool(_WELL_FORMED.fullmatch(request.COOKIES.get(COOKIE_NAME, "")))
        if not has_cookie:
            request.COOKIES[COOKIE_NAME] = secrets.token_urlsafe(32)
            request.META[_FIRST_WRITE] = False
        response = self.get_response(request)
        is_new = not has_cookie and _made_a_device(request, response)
        if is_new or (has_cookie and _is_write(request, response)):
            _note_write(request)
        if is_new or (has_cookie and _is_page(request, response)):
            response.set_cookie(
                COOKIE_NAME,
                request.COOKIES[COOKIE_NAME],
                max_age=COOKIE_AGE,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    def process_view(self, request: HttpRequest, *view_and_arguments: object) -> None:
        """Django calls this only once the CSRF check and the rate limits are passed."""
        if request.method == "POST" and _FIRST_WRITE in request.META:
            request.META[_FIRST_WRITE] = True
            request.COOKIES[COOKIE_NAME] = _cookie_for_form(request) or request.COOKIES[COOKIE_NAME]


def _cookie_for_form(request: HttpRequest) -> str | None:
    """The same whenever this form is sent, so that a double tap or a retry finds one notebook.

    The CSRF secret alone would not do: every page that the browser ever shows gives it away.
    """
    secret = request.META.get("CSRF_COOKIE")
    # Django masks the token afresh for each page, so it names a form that has no request id.
    form = request.POST.get("request_id") or request.POST.get("csrfmiddlewaretoken")
    if not (secret and form):
        return None
    mac = salted_hmac(COOKIE_NAME, ascii((secret, request.path, form)), algorithm="sha256")
    return urlsafe_base64_encode(mac.digest())


def _is_page(request: HttpRequest, response: HttpResponse) -> bool:
    return (
        response.status_code < HTTPStatus.BAD_REQUEST
        and response.get("Content-Type", "").startswith("text/html")
        and "HTTP_HX_REQUEST" not in request.META
    )


def _is_write(request: HttpRequest, response: HttpResponse) -> bool:
    return request.method == "POST" and response.status_code < HTTPStatus.BAD_REQUEST


def _note_write(request: HttpRequest) -> None:
    """Records when the device last wrote. Taps are many, so only one an hour is recorded."""
    note = _note_once if "HTTP_HX_REQUEST" in request.META else _note
    user_agent = request.headers.get("User-Agent", "")[:MAX_USER_AGENT_LENGTH]
    hour = timezone.now().replace(minute=0, second=0, microsecond=0)
    with suppress(DatabaseError):  # The write itself has been saved.
        note(device_digest(request), user_agent, hour)


def _note(digest: str, user_agent: str, hour: datetime) -> None:
    Device.objects.filter(digest=digest).update(user_agent=user_agent, wrote_at=timezone.now())


_note_once = lru_cache(maxsize=4096)(_note)


def _made_a_device(request: HttpRequest, response: HttpResponse) -> bool:
    if not request.META[_FIRST_WRITE] or response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return False
    device = Device.objects.filter(digest=device_digest(request))
    if response.status_code >= HTTPStatus.BAD_REQUEST:
        # A double tap on a single-use link: the browser sees only the second, refused reply.
        device = device.filter(notebook__accesses__isnull=False)
    return device.exists()
