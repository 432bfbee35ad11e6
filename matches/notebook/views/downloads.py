"""A match or the whole notebook as a file."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.core.visitors import notebook_if_any, require_access
from matches.notebook.copies import load_copies, load_copy, started_matches
from matches.records import Record, write_notebook, write_record, write_sheet

from .time_zone import in_reader_zone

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
def notebook_file(request: HttpRequest) -> HttpResponse:
    notebook = notebook_if_any(request)
    copies = load_copies(started_matches(notebook) if notebook else [])
    name = slugify(f"batak {_('Notebook')} {timezone.localdate()}")
    return _attachment(write_notebook(copy.record for copy in copies), f"{name}.json", JSON)


def _record_of(request: HttpRequest, match_id: UUID) -> Record:
    match = require_access(request, match_id).match
    if not all(match.names):
        raise Http404
    return load_copy(match).record


def _file_stem(match: Record) -> str:
    names = " ".join(match.players).replace("ı", "i")
    return slugify(f"batak {timezone.localdate(match.started_at)} {names}")


def _attachment(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)
