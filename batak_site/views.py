"""The health check, and what people see when a request fails."""

import logging
from http import HTTPStatus

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.models import Match

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Match.objects.exists()
    except DatabaseError as error:
        logger.error("The database does not answer: %s", error)
        status = HTTPStatus.SERVICE_UNAVAILABLE
        return HttpResponse("no database\n", "text/plain", status)
    return HttpResponse("ok\n", "text/plain")


def error_page(request: HttpRequest, status: HTTPStatus, title: str, advice: str) -> HttpResponse:
    """A script gets the advice alone. Needs no database, and sets no cookie."""
    name = "advice" if "HX-Request" in request.headers else "page"
    context = {"title": title, "advice": advice, "code": status.value}
    response = render(request, f"errors/{name}.html", context, status=status)
    add_never_cache_headers(response)
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _(
        "The request was too large, damaged, or sent to an address that this site does not use. "
        "Nothing was changed."
    )
    return error_page(request, HTTPStatus.BAD_REQUEST, _("That did not arrive properly"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or _("This browser has no right to do that. Nothing was changed.")
    return error_page(request, HTTPStatus.FORBIDDEN, _("That is not yours to do"), advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _(
        "Nothing was changed. Go back, reload the page and try again. "
        "If it happens again, allow cookies for this site."
    )
    return error_page(request, HTTPStatus.FORBIDDEN, _("That page was out of date"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _(
        "The link may have been replaced, or the match deleted. A match opens only in browsers "
        "that have joined it: ask a player for a new link from its share page."
    )
    return error_page(request, HTTPStatus.NOT_FOUND, _("There is nothing here"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = _(
        "The fault is ours. Everything that was saved is still there: "
        "reload the page in a moment to see how the match stands."
    )
    return error_page(request, HTTPStatus.INTERNAL_SERVER_ERROR, _("Something went wrong"), advice)
