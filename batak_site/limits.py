"""Rate limits, by kind and client address. The quotas are `settings.RATE_LIMITS`."""

import ipaddress
import math
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from http import HTTPStatus

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from matches.core.access.rate_limits import Quota, RateLimitError, check_rate_limit, quotas
from matches.rules.seats import SEATS

from .proxy import Mistake, forwarded_for, has_wrong_proxy_count
from .views import error_page, unavailable

# Here every POST counts, since a refused one costs as much. Matches and notebooks are counted
# where they are made, by whatever route.
COUNTED_ROUTES = {
    "notebook:upload": "uploads",
    "table:hint": "hints",
    "review:work": "reviews",
    "practice:refresh": "reviews",
    "admin:login": "logins",
    "evenings:pair": "codes",
}
# Refused early when no match is left, or they would first make a notebook for it.
_NEW_MATCH_ROUTES = ("sheet:new", "sheet:from-paper", "table:new", "table:quick", "learn:end")
_FEWEST_NOTEBOOKS = 10
_REFUSALS = {
    "matches": gettext_lazy("Too many matches have been started from your network."),
    "notebooks": gettext_lazy("Too many new browsers have come from your network."),
    "uploads": gettext_lazy("Too many files have been uploaded from your network."),
    "hints": gettext_lazy("Too many hints have been asked for from your network."),
    "reviews": gettext_lazy("Too many reviews have been asked for from your network."),
    "logins": gettext_lazy("Too many logins have been tried from your network."),
    "codes": gettext_lazy("Too many codes have been tried from your network."),
}


class RateLimitMiddleware:
    """Goes after the CSRF check, so that another site cannot spend a visitor's quota."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        token = quotas.set(partial(_quota, request))
        try:
            return self.get_response(request)
        finally:
            quotas.reset(token)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method != "POST" or request.resolver_match is None:
            return None
        route = request.resolver_match.view_name
        try:
            if route in COUNTED_ROUTES:
                check_rate_limit(COUNTED_ROUTES[route])
            elif route in _NEW_MATCH_ROUTES:
                check_rate_limit("matches", 0)
        except RateLimitError as error:
            return _refuse(request, error.kind, error.wait)
        except DatabaseError as error:
            # Django offers `process_exception` only what a view raises.
            if response := unavailable(request, error):
                return response
            raise
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return (
            _refuse(request, error.kind, error.wait) if isinstance(error, RateLimitError) else None
        )


def _quota(request: HttpRequest, kind: str) -> Quota:
    key = salted_hmac(kind, client_network(request), algorithm="sha256").hexdigest()
    if kind == "notebooks":
        # One for each seat, so that a host who allows more matches allows their players too.
        return Quota(key, max(len(SEATS) * settings.RATE_LIMITS["matches"], _FEWEST_NOTEBOOKS))
    return Quota(key, settings.RATE_LIMITS[kind])


def client_network(request: HttpRequest) -> str:
    """The client's address, or for IPv6 its /64, all of which one household holds."""
    # Each proxy appends its peer. Whatever stands further left is the client's own claim.
    hops = [*forwarded_for(request), request.META["REMOTE_ADDR"]]
    try:
        address = ipaddress.ip_address(hops[-1 - settings.PROXIES])
    except (IndexError, ValueError):
        return str(hops[-1])
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def _refuse(request: HttpRequest, kind: str, wait: timedelta) -> HttpResponse:
    minutes = math.ceil(wait / timedelta(minutes=1))
    when = ngettext(
        "Try again in %(minutes)d minute.", "Try again in %(minutes)d minutes.", minutes
    ) % {"minutes": minutes}
    advice = f"{_REFUSALS[kind]} {when}"
    if has_wrong_proxy_count(request):
        advice += " " + _(Mistake.PROXY_COUNT.value)
    response = error_page(request, HTTPStatus.TOO_MANY_REQUESTS, _("Time for a break"), advice)
    response["Retry-After"] = math.ceil(wait.total_seconds())
    return response
