"""Where a page's back arrow leads: to the address in its `?back=`, which may have one in turn."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.http import url_has_allowed_host_and_scheme

from matches.core.access.permissions import wants_fragment
from matches.core.live.streams import wants_stream

# A secret link must not travel in the address of a page that may be passed on.
_SECRET_LINKS = "/l/"


class _Visit(NamedTuple):
    address: str
    route: str
    back: str


def return_url(request: HttpRequest, route: str = "") -> str:
    """The page before this one, or the last that was at `route`. Blank if none is known."""
    trail = _trail(request.GET.get("back", ""))
    return next((visit.address for visit in trail if route in ("", visit.route)), "")


def with_return_url(request: HttpRequest, url: str, *, here: str = "", spot: str = "") -> str:
    """`url`, with a `?back=` to the page of `request`, or to its element whose id is `spot`.

    A link to a route that the reader has come through takes that page's place instead. So the
    next deal's replay leads back where this one does, and no trail grows without end.
    """
    target = urlsplit(url)
    route = resolve(target.path).view_name
    trail = list(_trail(here or _page_of(request)))
    back = trail[0].address if trail else ""
    # A page that is shown beside its list leads back to its item there.
    if back and spot and "#" not in back:
        back += f"#{spot}"
    back = next((visit.back for visit in trail if visit.route == route), back)
    query = dict(parse_qsl(target.query))
    # Without `?back=`, the back arrow leads home or to the match.
    if back not in ("", "/"):
        query["back"] = back
    return target._replace(query=urlencode(query, safe="/")).geturl()


def _page_of(request: HttpRequest) -> str:
    """The address of the request's page. A POST or a fragment names that page in `back`."""
    is_page = request.method == "GET" and not (wants_fragment(request) or wants_stream(request))
    return request.get_full_path() if is_page else request.GET.get("back", "")


def _trail(address: str) -> Iterator[_Visit]:
    """From `address` backwards, for as long as each is a page of this site."""
    routes = set()
    while _stays_on_site(address):
        parts = urlsplit(address)
        path = unquote(parts.path)
        try:
            route = resolve(path).view_name
        except Resolver404:
            return
        if route in routes or path.startswith(_SECRET_LINKS):
            return
        routes.add(route)
        back = dict(parse_qsl(parts.query)).get("back", "")
        yield _Visit(address, route, back)
        address = back


def _stays_on_site(address: str) -> bool:
    # Browsers skip tabs and line breaks, which may leave two slashes and a host.
    is_path = address.startswith("/") and address.isprintable()
    return is_path and url_has_allowed_host_and_scheme(address, allowed_hosts=None)
