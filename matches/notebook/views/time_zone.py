"""Dates in the reader's time zone, which `notebook/dates.js` puts in a cookie."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

ZONE_COOKIE = "batak_time_zone"

View = Callable[..., HttpResponse]


def in_reader_zone(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        with timezone.override(_zone_of(request)):
            return view(request, **arguments)

    return wrapper


def _zone_of(request: HttpRequest) -> ZoneInfo | None:
    try:
        return ZoneInfo(request.COOKIES[ZONE_COOKIE])
    except (KeyError, ValueError, OSError):
        return None
