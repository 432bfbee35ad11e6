"""JSON too large to decode at once, cut into matches that are not.

Decoded, a value can take eighty times its bytes. msgspec finds where values begin and end without
building them.
"""

import re
from typing import TypeVar

import msgspec
from msgspec import Raw

from .errors import Flaw, RecordError
from .limits import MAX_NESTING

T = TypeVar("T")

_RECORD_KEYS = (
    *("format", "players", "first_announcer", "rules", "deals"),
    *("id", "started_at", "kind", "bots", "ended_early", "taken_back", "by_lot", "hinted"),
)
_Record = msgspec.defstruct(
    "_Record", [(key, Raw, None) for key in _RECORD_KEYS], omit_defaults=True
)
_WITHIN_A_CHARACTER = bytes(range(0x80, 0xC0))


class _Notebook(msgspec.Struct):
    format: Raw = Raw(b"null")
    matches: Raw = Raw()
    people: Raw = Raw()
    groups: Raw = Raw()
    own_name: Raw = Raw()
    seats: Raw = Raw()
    dailies: Raw = Raw()


def without_unknown_keys(record: bytes) -> bytes:
    return msgspec.json.encode(_outline(record, _Record))


def notebook_parts(data: bytes, notebook_format: str) -> tuple[list[Raw], bytes] | None:
    """Its matches, and an object with its other keys. `None` for another format."""
    notebook = _outline(data, _Notebook)
    try:
        if msgspec.json.decode(notebook.format, type=str) != notebook_format:
            return None
    except msgspec.DecodeError:
        return None
    if not notebook.matches:
        raise RecordError(Flaw.KEY_MISSING, key="matches")
    parts = msgspec.structs.asdict(notebook)
    del parts["format"], parts["matches"]
    company = msgspec.json.encode({key: part for key, part in parts.items() if part})
    try:
        return msgspec.json.decode(notebook.matches, type=list[Raw]), company
    except msgspec.ValidationError:
        raise RecordError(Flaw.KEY_MALFORMED, key="matches") from None


def _outline(data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError:
        raise RecordError(Flaw.NOT_A_RECORD) from None
    except RecursionError:
        raise RecordError(Flaw.TOO_DEEP, limit=MAX_NESTING) from None
    except msgspec.DecodeError as error:
        place = re.search(r"\(byte (\d+)\)", str(error))
        raise _malformed(data, int(place[1])) if place else RecordError(Flaw.CUT_OFF) from None


def _malformed(data: bytes, offset: int) -> RecordError:
    line = data[data.rfind(b"\n", 0, offset) + 1 : offset]
    column = len(line.translate(None, _WITHIN_A_CHARACTER)) + 1
    return RecordError(Flaw.NOT_JSON, line=data.count(b"\n", 0, offset) + 1, column=column)
