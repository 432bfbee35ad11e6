"""The chore that deletes what uploads and exports leave behind, a little at a time."""

from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from matches.models import Stage, Upload, UploadChunk, UploadedMatch
from matches.notebook.uploads import LIFETIME

from .jobs import with_gap

_ROWS_AT_ONCE = 200
_BYTES_AT_ONCE = 1024 * 1024


def clear_old_files() -> None:
    idle = Upload.objects.exclude(stage__in=[*Upload.DUE, Stage.CLOSED])
    over = Q(touched_at__lte=timezone.now() - LIFETIME) | Q(notebook=None)
    # An UPDATE takes the lock even if it finds nothing.
    if idle.filter(over).exists():
        idle.filter(over).update(stage=Stage.CLOSED, notebook=None)
    uploads = list(Upload.objects.filter(stage=Stage.CLOSED))
    unread = Q(upload__stage__in=[Stage.RECEIVING, Stage.READING])
    # A score sheet is read again after each answer in its preview.
    asked = Q(
        upload__stage__in=[Stage.PLANNING, Stage.PREVIEW], upload__reading__has_key="question"
    )
    _delete(UploadChunk.objects.exclude(unread | asked), "data")
    for upload in uploads:
        _delete(UploadedMatch.objects.filter(upload=upload), "content")
    for job in uploads:
        with with_gap():
            job.delete()


def _delete(rows: QuerySet[Any], bulky_field: str) -> None:
    while sizes := list(rows.order_by().values_list("pk", Length(bulky_field))[:_ROWS_AT_ONCE]):
        batch, room = [], _BYTES_AT_ONCE
        while sizes and room > 0:
            pk, size = sizes.pop()
            batch.append(pk)
            room -= size
        with with_gap():
            rows.model.objects.filter(pk__in=batch).delete()
