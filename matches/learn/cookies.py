"""What a browser remembers of the lessons. None of it is stored on the server."""

import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from matches.models import Link

PROGRESS_COOKIE = "batak_lessons"
INVITATION_COOKIE = "batak_invitation"
_INVITATION_AGE = timedelta(days=7)


def is_new_here(request: HttpRequest) -> bool:
    """Whether this browser has yet to reach the end of the lessons. It makes no query."""
    return not request.COOKIES.get(PROGRESS_COOKIE, "").startswith("end")


def remember_invitation(request: HttpRequest, response: HttpResponse, token: str) -> None:
    """In a cookie, because an address would put the secret into logs and the browser's history."""
    response.set_cookie(
        INVITATION_COOKIE,
        token if _is_token(token) else "",
        max_age=_INVITATION_AGE,
        path=reverse("learn:index"),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def remembered_invitation(request: HttpRequest) -> Link | None:
    """`None` also if it has been replaced since. A notebook's link is no invitation."""
    token = request.COOKIES.get(INVITATION_COOKIE, "")
    return Link.objects.filter(token=token, notebook=None).first() if _is_token(token) else None


def _is_token(text: str) -> bool:
    return bool(re.fullmatch(r"[\w-]{1,32}", text, re.ASCII))
