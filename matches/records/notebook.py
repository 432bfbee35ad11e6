"""`batak-notebook/1`: many records in one file."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Raw

from .errors import Flaw, RecordError, located
from .fields import JsonObject
from .json_record import read_record, record_as_json
from .limits import MAX_MATCHES
from .record import Record

MatchReader = Callable[[], Record]

NOTEBOOK_FORMAT = "batak-notebook/1"
# A file is its head, its matches with the separator between them, and its tail.
HEAD = f'{{"format": "{NOTEBOOK_FORMAT}", "matches": [\n'.encode()
SEPARATOR = b",\n"


def match_readers(matches: Sequence[Raw]) -> list[MatchReader]:
    if len(matches) > MAX_MATCHES:
        raise RecordError(Flaw.TOO_MANY_MATCHES, limit=MAX_MATCHES)

    def read(index: int) -> Record:
        with located(match=index):
            return read_record(bytes(matches[index]))

    return [partial(read, index) for index in range(len(matches))]


def write_notebook(records: Iterable[Record]) -> bytes:
    return HEAD + write_matches(map(record_as_json, records)) + tail()


def tail(metadata: bytes = b"{}") -> bytes:
    """`metadata` is a JSON object, whose keys become the file's."""
    return b"\n]}\n" if metadata == b"{}" else b"\n],\n" + metadata[1:] + b"\n"


def write_matches(matches: Iterable[JsonObject]) -> bytes:
    """One match to a line, which keeps a long notebook both small and readable."""
    return SEPARATOR.join(json.dumps(each, ensure_ascii=False).encode() for each in matches)
