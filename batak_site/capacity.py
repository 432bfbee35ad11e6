"""A server that is behind with its requests opens no new tables, so that running ones go on."""

import math
import time
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from .views import error_page

# In request.META, from a server that measures it.
BUSY = "batak.busy"
# In seconds.
LONGEST_USUAL_WAIT = 0.4
_MEMORY = 5
_OPENS_A_TABLE = ("table:new", "table:quick")


class Load:
    """How long requests have lately waited for a thread. One stall does not count for much."""

    def __init__(self) -> None:
        self._wait, self._noted_at = 0.0, time.monotonic()

    def note_wait(self, seconds: float) -> None:
        now = time.monotonic()
        elapsed, self._noted_at = now - self._noted_at, now
        # Weigh the wait by the time that the server was busy, not by the idle time before it.
        busy_for = min(elapsed, seconds, _MEMORY / 10)
        self._wait = self._wait * math.exp(-elapsed / _MEMORY) + seconds * busy_for / _MEMORY

    @property
    def is_too_much(self) -> bool:
        return self._wait > LONGEST_USUAL_WAIT


class CapacityMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        route = request.resolver_match
        if not (request.META.get(BUSY) and request.method == "POST"):
            return None
        if route is None or route.view_name not in _OPENS_A_TABLE:
            return None
        advice = _(
            "So many people are playing that a new table would slow everyone down. "
            "Try again in a few minutes. Tables that have begun go on."
        )
        title = _("Every table is taken")
        response = error_page(request, HTTPStatus.SERVICE_UNAVAILABLE, title, advice)
        response["Retry-After"] = 120
        return response
