"""Refusing a request whose body is too large or did not arrive, before anything reads it."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from matches.imports.forms import UploadForm
from matches.imports.views import files_page
from matches.records.limits import MAX_FILE_BYTES, MEGABYTE

from .views import error_page

# The largest file, and the form around it.
LARGEST_BODY = MAX_FILE_BYTES + MEGABYTE
# In request.META, from a server that could not take the body: a key of `_ADVICE`.
BODY_ERROR = "batak.body_error"
_ADVICE = {
    HTTPStatus.REQUEST_TIMEOUT: gettext_lazy(
        "The connection stalled before everything had arrived. Nothing was changed. Try again."
    ),
    HTTPStatus.SERVICE_UNAVAILABLE: gettext_lazy(
        "Too many files are arriving at once. Nothing was changed. Try again in a few minutes."
    ),
}
_MOST_MEGABYTES_DISCARDED = 1024


class _DiscardingResponse(HttpResponse):
    """Reads the request to its end once the reply has left.

    gunicorn would cut the connection, and a browser that is still sending then shows no reply.
    """

    def __init__(self, response: HttpResponse, request: HttpRequest) -> None:
        super().__init__(response.content, status=response.status_code, headers=response.headers)
        self._request = request

    def close(self) -> None:
        super().close()
        for _piece in range(_MOST_MEGABYTES_DISCARDED):
            if not self._request.read(MEGABYTE):
                return


def refuse_oversized_body(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """It may stand last: the CSRF check reads the body only once every middleware was entered."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if status := request.META.get(BODY_ERROR):
            title = _("That did not arrive properly")
            return error_page(request, status, title, str(_ADVICE[status]))
        try:
            length = int(request.META.get("CONTENT_LENGTH") or 0)
        except ValueError:
            length = 0  # Django reads no body then.
        if length <= LARGEST_BODY:
            return get_response(request)
        return _DiscardingResponse(_too_large(request), request)

    return middleware


def _too_large(request: HttpRequest) -> HttpResponse:
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    if request.path == reverse("notebook:upload"):
        response = files_page(request, UploadForm.too_large(), status)
        add_never_cache_headers(response)
        return response
    advice = _("That was more than %(limit)s MB, which is too much to send. Nothing was changed.")
    limit = MAX_FILE_BYTES // MEGABYTE
    return error_page(request, status, _("That did not arrive properly"), advice % {"limit": limit})
