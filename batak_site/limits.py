"""Rate limits, by route and client address. The allowances are `settings.RATE_LIMITS`."""

import ipaddress
import math
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from matches.core.usage import use_one

from .views import error_page

# Only a POST counts, so merely visiting a page stores no row.
LIMITED_ROUTES = {
    "sheet:new": "matches",
    "sheet:rematch": "matches",
    "table:new": "matches",
    "table:quick": "matches",
    "table:rematch": "matches",
    "notebook:upload": "uploads",
    "table:hint": "hints",
    "review:work": "reviews",
    "admin:login": "logins",
}
_REFUSALS = {
    "matches": gettext_lazy("Too many matches have been started from your network."),
    "uploads": gettext_lazy("Too many files have been uploaded from your network."),
    "hints": gettext_lazy("Too many hints have been asked for from your network."),
    "reviews": gettext_lazy("Too many reviews have been asked for from your network."),
    "logins": gettext_lazy("Too many logins have been tried from your network."),
}


class RateLimitMiddleware(MiddlewareMixin):
    """Goes after the CSRF check, so that another site cannot spend a visitor's allowance."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method != "POST" or request.resolver_match is None:
            return None
        kind = LIMITED_ROUTES.get(request.resolver_match.view_name)
        if kind is None:
            return None
        key = salted_hmac(kind, client_network(request), algorithm="sha256").hexdigest()
        wait = use_one(key, settings.RATE_LIMITS[kind])
        return None if wait is None else _refuse(request, kind, wait)


def client_network(request: HttpRequest) -> str:
    """The client's address, or for IPv6 its /64, all of which one household holds."""
    # Each proxy appends its peer. Whatever stands further left is the client's own claim.
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META["REMOTE_ADDR"]]
    try:
        address = ipaddress.ip_address(hops[-1 - settings.PROXIES].strip())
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
    response = error_page(
        request, HTTPStatus.TOO_MANY_REQUESTS, _("Time for a break"), f"{_REFUSALS[kind]} {when}"
    )
    response["Retry-After"] = math.ceil(wait.total_seconds())
    return response
