"""The health check, and what people see when a request fails."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.log import log_response
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.live.notifications import Subscriber

from . import health
from .outages import Outage, outage_behind

_CAUSES = {
    Outage.FULL: gettext_lazy("The server's disk is full."),
    Outage.DISK_ERROR: gettext_lazy("The server cannot write to its disk, which may be full."),
    Outage.READ_ONLY: gettext_lazy("The server's database is read-only."),
    Outage.LOCKED: gettext_lazy("The server's database is busy with something else."),
    Outage.DAMAGED: gettext_lazy("The server's database is damaged."),
    Outage.UNREACHABLE: gettext_lazy("The server cannot reach its database."),
}
_NO_MATCH = gettext_lazy(
    "The match has been deleted, or this device has not joined it. Ask a player for its link."
)
# By the first part of the address.
_NOT_FOUND = {
    "match": _NO_MATCH,
    "sheet": _NO_MATCH,
    "table": _NO_MATCH,
    "group": gettext_lazy(
        "The group has been deleted, or this device has not joined it. Ask a member for its link."
    ),
    "evening": gettext_lazy(
        "The evening has been deleted, or this device has not joined it. "
        "Ask its organiser for the link."
    ),
}


@require_safe
@never_cache
def health_check(request: HttpRequest) -> HttpResponse:
    if cause := health.monitor.check() or (Subscriber.disconnected and "no live updates"):
        return _for_now(HttpResponse(f"{cause}\n", "text/plain", HTTPStatus.SERVICE_UNAVAILABLE))
    return HttpResponse("ok\n", "text/plain")


def unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The reply to an error, if an outage is behind it."""
    if error is None or (outage := outage_behind(error)) is None:
        return None
    health.monitor.note(outage, error)
    advice = [str(_CAUSES[outage])]
    if request.method == "POST":
        # A connection can break between a commit and its answer.
        is_sure = outage is not Outage.UNREACHABLE
        advice.append(_("This was not saved.") if is_sure else _("This may not have been saved."))
    if outage is not Outage.DAMAGED:
        advice.append(_("Nothing that was saved before is lost."))
    advice.append(_("If this goes on, tell whoever runs the site."))
    status, title = HTTPStatus.SERVICE_UNAVAILABLE, _("Nothing can be saved just now")
    return _for_now(error_page(request, status, title, " ".join(advice)))


def _for_now(response: HttpResponse) -> HttpResponse:
    response["Retry-After"] = health.TRUSTED_FOR
    # Otherwise Django would log every retry as an error.
    log_response("Unavailable", response=response, level="info")
    return response


def error_page(request: HttpRequest, status: HTTPStatus, title: str, advice: str) -> HttpResponse:
    """A script gets the advice alone. Needs no database, and sets no cookie."""
    name = "advice" if "HX-Request" in request.headers else "page"
    context = {"title": title, "advice": advice, "code": status.value}
    response = render(request, f"errors/{name}.html", context, status=status)
    add_never_cache_headers(response)
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("What was sent was too large or damaged. Nothing was changed.")
    return error_page(request, HTTPStatus.BAD_REQUEST, _("That did not arrive properly"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or _("You cannot do that from this browser. Nothing was changed.")
    return error_page(request, HTTPStatus.FORBIDDEN, _("You cannot do that"), advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _(
        "Nothing was changed. Go back, reload the page and try again. "
        "If it happens again, allow cookies for this site."
    )
    return error_page(request, HTTPStatus.FORBIDDEN, _("That page was out of date"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Reads the same whether the thing is missing or belongs to others."""
    section = request.path_info.strip("/").partition("/")[0]
    if cause := _NOT_FOUND.get(section):
        remedy = _("If it opens on another device of yours, open your notebook’s link here.")
        advice = f"{cause} {remedy}"
    elif section == "l":
        advice = _("The link has been replaced, or its match deleted. Ask a player for a new one.")
    else:
        advice = _("No page has this address. It may be mistyped.")
    return error_page(request, HTTPStatus.NOT_FOUND, _("There is nothing here"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    # An outage gets this far when it strikes outside a view.
    if response := unavailable(request, sys.exception()):
        return response
    advice = _(
        "The fault is ours. Everything that was saved is still there: "
        "reload the page in a moment to see how the match stands."
    )
    return error_page(request, HTTPStatus.INTERNAL_SERVER_ERROR, _("Something went wrong"), advice)
