"""The redirect to HTTPS, and a page and a log line for a wrong proxy or public address."""

import ipaddress
import logging
from collections.abc import Callable
from enum import Enum
from http import HTTPStatus
from time import monotonic

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.request import split_domain_port
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.log import log_response
from django.utils.translation import gettext_noop

logger = logging.getLogger(__name__)

# Ends the query of a redirect to HTTPS. If it comes back as plain HTTP, the redirect would loop.
_REDIRECTED = "_https"
# The query of a link in base.html, which shows only where /static/ does not reach this site.
_UNSTYLED = "_unstyled"
_LOGGED_HEADERS = ("Host", "Origin", "X-Forwarded-Proto")
_SECONDS_BETWEEN_LOG_LINES = 600
_RETRY_SECONDS = 5


class Mistake(Enum):
    """The values say what to mend, on the page and in the log."""

    UNKNOWN_HOST = gettext_noop(
        "Batak does not know this host name. Set BATAK_PUBLIC_URL to the site's address, or add a "
        "second name to BATAK_ALLOWED_HOSTS. A proxy must pass the Host header on."
    )
    UNEXPECTED_HTTPS = gettext_noop(
        "The site is reached over HTTPS. Set BATAK_PUBLIC_URL to its address, "
        "beginning with https://."
    )
    REDIRECT_LOOP = gettext_noop(
        "BATAK_PUBLIC_URL begins with https://, but the proxy does not report HTTPS. It must send "
        "the header X-Forwarded-Proto: https, and so must any proxy or tunnel in front of it."
    )
    OTHER_ORIGIN = gettext_noop(
        "The address in the browser is not the one in BATAK_PUBLIC_URL. "
        "Both must have the same http:// or https://, name and port."
    )
    HIDDEN_ORIGIN = gettext_noop(
        "The browser does not say which site the form is from. "
        "The proxy must not change the Referrer-Policy header, or remove the Origin header."
    )
    PATH_PREFIX = gettext_noop(
        "Batak cannot run under a path. Give it a host name of its own in BATAK_PUBLIC_URL, "
        "and have the proxy pass on every address under that name."
    )
    PROXY_COUNT = gettext_noop(
        "All visitors may be sharing one limit. Set BATAK_PROXIES to the number of proxies in "
        "front of Batak. Each must append to the header X-Forwarded-For."
    )


_quiet_until: dict[Mistake, float] = {}


def check_proxy(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Goes first, before Django would refuse the host or the form's origin."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return _intercept(request) or get_response(request)

    return middleware


def _intercept(request: HttpRequest) -> HttpResponse | None:
    try:
        request.get_host()
    except DisallowedHost:
        return _explain(request, Mistake.UNKNOWN_HOST)
    # Monitors ask for it without going through the proxy.
    if request.path == "/health/":
        return None
    prefix = request.headers.get("X-Forwarded-Prefix", "").strip("/")
    if prefix or request.META.get("QUERY_STRING") == _UNSTYLED:
        return _explain(request, Mistake.PATH_PREFIX)
    if response := _check_scheme(request):
        return response
    if request.method == "POST" and (mistake := _check_origin(request)):
        return _explain(request, mistake, HTTPStatus.FORBIDDEN)
    # The site works until a rate limit is reached, so only that refusal's page names this one.
    if has_wrong_proxy_count(request):
        _log(request, Mistake.PROXY_COUNT)
    return None


def _check_scheme(request: HttpRequest) -> HttpResponse | None:
    if not settings.SECURE_PROXY_SSL_HEADER:
        is_https = request.headers.get("X-Forwarded-Proto", "").startswith("https")
        return _explain(request, Mistake.UNEXPECTED_HTTPS) if is_https else None
    path = request.get_full_path()
    was_redirected = path.endswith((f"?{_REDIRECTED}", f"&{_REDIRECTED}"))
    if request.is_secure():
        return _redirect(path.removesuffix(_REDIRECTED)[:-1]) if was_redirected else None
    if was_redirected:
        return _explain(request, Mistake.REDIRECT_LOOP)
    return _redirect(f"{path}{'&' if '?' in path else '?'}{_REDIRECTED}")


def _redirect(path: str) -> HttpResponse:
    """Never permanent: a browser that stored it would still loop after the proxy is mended."""
    return HttpResponseRedirect(settings.PUBLIC_URL + path)


def _check_origin(request: HttpRequest) -> Mistake | None:
    """A form that really comes from another site is left to the CSRF check."""
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    if site in ("cross-site", "same-site") or origin == settings.PUBLIC_URL:
        return None
    if origin is None or origin == "null":
        # Over HTTPS, Django accepts a referrer in place of a missing origin.
        is_refused = origin or (request.is_secure() and "Referer" not in request.headers)
        return Mistake.HIDDEN_ORIGIN if is_refused and site == "same-origin" else None
    if origin != f"{request.scheme}://{request.get_host()}":
        return Mistake.OTHER_ORIGIN
    # Django would accept the public name on another port, but shared links would lead nowhere.
    name = split_domain_port(request.get_host())[0]
    is_public_name = name == settings.PUBLIC_HOST and name not in settings.OTHER_HOSTS
    return Mistake.OTHER_ORIGIN if is_public_name else None


def forwarded_for(request: HttpRequest) -> list[str]:
    """The addresses that proxies have appended, after any that the client claims."""
    return request.headers.get("X-Forwarded-For", "").replace(",", " ").split()


def has_wrong_proxy_count(request: HttpRequest) -> bool:
    """Too few addresses, or more behind a private one, which is most likely another proxy's."""
    hops = [*forwarded_for(request), request.META.get("REMOTE_ADDR", "")]
    if len(hops) <= settings.PROXIES + 1:
        return len(hops) <= settings.PROXIES
    try:
        return not ipaddress.ip_address(hops[-1 - settings.PROXIES]).is_global
    except ValueError:
        return False


def _explain(
    request: HttpRequest, mistake: Mistake, status: HTTPStatus = HTTPStatus.BAD_REQUEST
) -> HttpResponse:
    """Anyone may see the page, so it has no value from the settings or the request."""
    _log(request, mistake)
    with translation.override(translation.get_language_from_request(request)):
        context = {"advice": translation.gettext(mistake.value)}
        if "HX-Request" in request.headers:
            # An open page keeps its unsent entries and tries again, as in any outage.
            status = HTTPStatus.SERVICE_UNAVAILABLE
            response = render(request, "errors/advice.html", context, status=status)
            response["Retry-After"] = _RETRY_SECONDS
        else:
            response = render(request, "errors/proxy.html", context, status=status)
    response["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    # As CommonMiddleware would. Caddy 2.6 sometimes drops a chunked reply to a POST.
    response["Content-Length"] = len(response.content)
    add_never_cache_headers(response)
    # Otherwise Django would log every retry as an error.
    log_response("Misconfigured", response=response, level="info")
    return response


def _log(request: HttpRequest, mistake: Mistake) -> None:
    now = monotonic()
    if now < _quiet_until.get(mistake, now):
        return
    _quiet_until[mistake] = now + _SECONDS_BETWEEN_LOG_LINES
    logger.warning(
        "%s Settings: BATAK_PUBLIC_URL=%r, BATAK_PROXIES=%d. Request: %s, %d in X-Forwarded-For.",
        mistake.value,
        settings.PUBLIC_URL,
        settings.PROXIES,
        ", ".join(f"{name} {request.headers.get(name, '')[:100]!r}" for name in _LOGGED_HEADERS),
        len(forwarded_for(request)),
    )
