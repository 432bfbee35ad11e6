"""Writing a large notebook's file, part by part."""

import zlib
from uuid import UUID

from matches.core.live.notifications import publish
from matches.models import Export, ExportPart, Stage
from matches.notebook.exports import oldest_first, state_of, written_matches, written_tail
from matches.records.notebook import HEAD, SEPARATOR

from .jobs import Steps, Turn, enter, move_on

MATCHES_PER_PART = 50


def begin(export: Export, turn: Turn) -> Steps:
    """From here on it is shared only with those for whom nothing has changed."""
    state = state_of(export.notebook_id)
    with turn():
        enter(export, Stage.LISTING, state=state)
    yield


def list_matches(export: Export, turn: Turn) -> Steps:
    ids = [pk.hex for pk in oldest_first(export.notebook_id)]
    parts = [
        ExportPart(export=export, index=index, match_ids=ids[start : start + MATCHES_PER_PART])
        for index, start in enumerate(range(0, len(ids) or 1, MATCHES_PER_PART))
    ]
    with turn():
        enter(export, Stage.WRITING, len(parts))
        ExportPart.objects.bulk_create(parts)
    yield


def write(export: Export, turn: Turn) -> Steps:
    while export.done < export.total:
        part = export.parts.get(index=export.done)
        text = written_matches(export.notebook_id, list(map(UUID, part.match_ids)))
        if part.index == 0:
            text = HEAD + text
        elif text and export.size > len(HEAD):
            text = SEPARATOR + text
        if part.index == export.total - 1:
            text += written_tail(export.notebook_id)
        deflate = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        part.data = deflate.compress(text) + deflate.flush(zlib.Z_SYNC_FLUSH)
        size, crc = export.size + len(text), zlib.crc32(text, export.crc)
        with turn():
            move_on(export, done=part.index + 1, size=size, crc=crc)
            part.save(update_fields=["data"])
        yield
    with turn():
        move_on(export, stage=Stage.DONE)
        publish(export.topic)
