"""A match or the whole notebook as a file."""

from uuid import UUID

from django.core.handlers.asgi import ASGIRequest
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.middleware.gzip import re_accepts_gzip
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.core.access.permissions import notebook_if_any, require_access
from matches.core.web.time_zone import in_reader_zone
from matches.models import Stage
from matches.notebook.actions.downloads import ask_for_export
from matches.notebook.copies import load_copy
from matches.notebook.delivery import Delivery
from matches.notebook.exports import latest_export, small_notebook_file
from matches.notebook.screens.progress import doing
from matches.notebook.sizes import is_small_notebook
from matches.records import Record, write_record, write_sheet
from matches.records.sheet_writer import write_sheet_workbook, write_template
from matches.records.workbook import XLSX_TYPE
from matches.wording.sheet_questions import TEMPLATE_HINTS

from .progress import progress_reply, wants_progress

JSON, CSV = "application/json", "text/csv; charset=utf-8"


@require_safe
@never_cache
@in_reader_zone
def record(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = _record_of(request, match_id)
    return _attachment(write_record(match), f"{_file_stem(match)}.json", JSON)


@require_safe
@never_cache
@in_reader_zone
def sheet(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = _record_of(request, match_id)
    return _attachment(write_sheet(match, request.LANGUAGE_CODE), f"{_file_stem(match)}.csv", CSV)


@require_safe
@never_cache
@in_reader_zone
def workbook(request: HttpRequest, match_id: UUID) -> HttpResponse:
    match = _record_of(request, match_id)
    file = write_sheet_workbook(match, request.LANGUAGE_CODE, timezone.localdate(match.started_at))
    return _attachment(file, f"{_file_stem(match)}.xlsx", XLSX_TYPE)


@require_safe
@never_cache
def template(request: HttpRequest) -> HttpResponse:
    file = write_template(request.LANGUAGE_CODE, list(map(str, TEMPLATE_HINTS)))
    return _attachment(file, slugify(f"batak {_('Template')}") + ".xlsx", XLSX_TYPE)


@require_safe
@never_cache
@in_reader_zone
def notebook_file(request: HttpRequest) -> HttpResponseBase:
    """A large one is sent as a worker writes it."""
    notebook = notebook_if_any(request)
    name = slugify(f"batak {_('Notebook')} {timezone.localdate()}") + ".json"
    if notebook is None or is_small_notebook(notebook.pk):
        return _attachment(small_notebook_file(notebook), name, JSON)
    headers = _saved_as(name) | {"X-Accel-Buffering": "no"}
    if request.method == "HEAD":
        return StreamingHttpResponse([], content_type=JSON, headers=headers)
    if gzip := bool(re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))):
        headers["Content-Encoding"] = "gzip"
    delivery = Delivery(ask_for_export(notebook).pk, gzip=gzip)
    is_async = isinstance(request, ASGIRequest)
    pieces = delivery.without_a_thread() if is_async else delivery.in_this_thread()
    return StreamingHttpResponse(pieces, content_type=JSON, headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    """Has a large notebook's file prepared, with a progress bar."""
    notebook = notebook_if_any(request)
    if notebook and request.method == "POST":
        ask_for_export(notebook)
        return redirect("notebook:export")
    latest = latest_export(notebook)
    if latest is None:
        if wants_progress(request):
            raise Http404
        return redirect("notebook:upload")
    if latest.is_due or wants_progress(request):
        return progress_reply(request, latest, _("Keep a copy"))
    context = {"export": latest, "doing": doing(latest), "is_ready": latest.stage == Stage.DONE}
    return render(request, "notebook/export.html", context)


def _record_of(request: HttpRequest, match_id: UUID) -> Record:
    match = require_access(request, match_id).match
    if not all(match.names):
        raise Http404
    return load_copy(match).record


def _file_stem(match: Record) -> str:
    names = " ".join(match.players).replace("ı", "i")
    return slugify(f"batak {timezone.localdate(match.started_at)} {names}")


def _attachment(content: bytes, name: str, content_type: str) -> HttpResponse:
    return HttpResponse(content, content_type=content_type, headers=_saved_as(name))


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, name) or ""}
