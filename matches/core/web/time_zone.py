"""Dates in the reader's time zone, which `core/time-zone.js` puts in a cookie."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

ZONE_COOKIE = "batak_time_zone"

View = Callable[..., HttpResponseBase]

_known_zones = cache(available_timezones)


def in_reader_zone(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        with timezone.override(_zone_of(request)):
            return view(request, **arguments)

    return wrapper


def _zone_of(request: HttpRequest) -> ZoneInfo | None:
    # Only a listed name: `ZoneInfo` takes any other for a path or a package, and goes looking.
    name = request.COOKIES.get(ZONE_COOKIE)
    return ZoneInfo(name) if name and name in _known_zones() else None
