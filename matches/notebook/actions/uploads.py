"""Holding a judged file in the database until its preview is confirmed."""

import json
import zlib
from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from matches.models import Match, Notebook, Upload
from matches.notebook.copies import Cards, Copy
from matches.records import Record, parse_record, record_as_json

from .deleting import delete_in_batches

LIFETIME = timedelta(hours=1)


def hold_upload(notebook: Notebook, file_name: str, records: Sequence[Record]) -> Upload:
    """Takes the place of the notebook's last upload."""
    packed = [
        (record_as_json(copy.sheet), copy.cards, copy.origin, copy.cut_short)
        for copy in map(Copy.of, records)
    ]
    content = zlib.compress(json.dumps(packed).encode(), level=1)
    discard_expired_uploads()
    discard_uploads(Upload.objects.filter(notebook=notebook))
    with transaction.atomic():
        # The lock makes the two requests of a double tap take turns.
        Notebook.objects.select_for_update().get(pk=notebook.pk)
        Upload.objects.filter(notebook=notebook).delete()
        return Upload.objects.create(notebook=notebook, file_name=file_name, content=content)


def find_upload(notebook: Notebook | None, upload_id: UUID) -> Upload | None:
    if notebook is None:
        return None
    fresh = Upload.objects.filter(created_at__gt=timezone.now() - LIFETIME)
    return fresh.filter(pk=upload_id, notebook=notebook).first()


def copies_in(upload: Upload) -> list[Copy]:
    return [
        Copy(parse_record(sheet), tuple(Cards(*each) for each in cards), origin, cut_short)
        for sheet, cards, origin, cut_short in json.loads(zlib.decompress(upload.content))
    ]


def discard_expired_uploads() -> None:
    discard_uploads(Upload.objects.filter(created_at__lte=timezone.now() - LIFETIME))


def discard_uploads(uploads: QuerySet[Upload]) -> None:
    for upload in uploads.defer("content"):
        # Once the row is gone, a request that is still saving it can no longer finish.
        Upload.objects.filter(pk=upload.pk).delete()
        clear_staged(upload.staged_ids or [])


def clear_staged(match_ids: Sequence[UUID]) -> None:
    """Delete those of the matches that never reached a notebook."""
    delete_in_batches(Match.objects.filter(accesses=None), match_ids)
