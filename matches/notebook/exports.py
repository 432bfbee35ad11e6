"""A notebook's file, written piece by piece so that its size does not matter."""

from collections.abc import Iterator
from uuid import UUID

import msgspec

from matches.imports import metadata
from matches.imports.copies import load_copies, oldest_first
from matches.records.notebook import HEAD, SEPARATOR, tail, write_matches

MATCHES_PER_PIECE = 25


def stream_notebook(notebook_id: int | None) -> Iterator[bytes]:
    """Yields the file. Only the last piece closes the JSON, so a part never parses as a whole."""
    match_ids = oldest_first(notebook_id) if notebook_id else []
    record_ids: dict[UUID, str] = {}
    yield HEAD
    for start in range(0, len(match_ids), MATCHES_PER_PIECE):
        # A match that was deleted meanwhile is left out.
        if batch := list(load_copies(notebook_id, match_ids[start : start + MATCHES_PER_PIECE])):
            separator = SEPARATOR if record_ids else b""
            record_ids |= {match.pk: copy.sheet.id or "" for match, copy in batch}
            yield separator + write_matches(copy.as_json() for _match, copy in batch)
    yield tail(msgspec.json.encode(metadata.of_notebook(notebook_id, record_ids)))
