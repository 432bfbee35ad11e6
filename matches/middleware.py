"""The cookie that holds a browser's notebook. No row is stored until the browser writes."""

import hashlib
import re
import secrets
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

COOKIE_NAME = "batak_notebook"
# The longest that browsers allow. Every page view starts it again.
COOKIE_AGE = 400 * 24 * 60 * 60
_WELL_FORMED = re.compile(r"[\w-]{43}", re.ASCII)


def device_digest(request: HttpRequest) -> str:
    return hashlib.sha256(request.COOKIES[COOKIE_NAME].encode()).hexdigest()


def notebook_cookie(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not _WELL_FORMED.fullmatch(request.COOKIES.get(COOKIE_NAME, "")):
            request.COOKIES[COOKIE_NAME] = secrets.token_urlsafe(32)
        response = get_response(request)
        # Never on an error: a form posted from another site arrives without the cookie,
        # fails the CSRF check, and must not replace the real one.
        if (
            response.status_code < 400
            and response.get("Content-Type", "").startswith("text/html")
            and "HTTP_HX_REQUEST" not in request.META
        ):
            response.set_cookie(
                COOKIE_NAME,
                request.COOKIES[COOKIE_NAME],
                max_age=COOKIE_AGE,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware
