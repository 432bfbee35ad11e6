"""A match or the whole notebook as a file."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.access.permissions import notebook_if_any, require_access
from matches.core.web.time_zone import in_reader_zone
from matches.imports.copies import load_copy
from matches.notebook.exports import stream_notebook
from matches.records import Record, write_record, write_sheet
from matches.records.sheet_writer import write_sheet_workbook, write_template
from matches.records.workbook import XLSX_TYPE
from matches.wording.sheet_questions import TEMPLATE_HINTS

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
def notebook_file(request: HttpRequest) -> StreamingHttpResponse:
    """A failure midway cuts the connection."""
    notebook = notebook_if_any(request)
    name = slugify(f"batak {_('Notebook')} {timezone.localdate()}") + ".json"
    pieces = stream_notebook(notebook.pk if notebook else None) if request.method == "GET" else []
    return StreamingHttpResponse(pieces, content_type=JSON, headers=_saved_as(name))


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
