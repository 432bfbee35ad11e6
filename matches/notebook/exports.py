"""A notebook's file, written piece by piece so that its size does not matter."""

from collections.abc import Iterator
from uuid import UUID

import msgspec

from matches.models import Match
from matches.records.notebook import HEAD, SEPARATOR, tail, write_matches

from .company import company_of
from .copies import load_twins

MATCHES_PER_PIECE = 25


def oldest_first(notebook_id: int | None) -> list[UUID]:
    matches = Match.listed().held_by(notebook_id).order_by("started_at", "pk")
    return list(matches.values_list("pk", flat=True))


def stream_notebook(notebook_id: int | None) -> Iterator[bytes]:
    """Yields the file. Only the last piece closes the JSON, so a part never parses as a whole."""
    match_ids = oldest_first(notebook_id) if notebook_id else []
    record_ids: dict[UUID, str] = {}
    yield HEAD
    for start in range(0, len(match_ids), MATCHES_PER_PIECE):
        # A match that was deleted meanwhile is left out.
        if batch := list(load_twins(notebook_id, match_ids[start : start + MATCHES_PER_PIECE])):
            separator = SEPARATOR if record_ids else b""
            record_ids |= {match.pk: copy.sheet.id or "" for match, copy in batch}
            yield separator + write_matches(copy.as_json() for _match, copy in batch)
    yield tail(msgspec.json.encode(company_of(notebook_id, record_ids)))
