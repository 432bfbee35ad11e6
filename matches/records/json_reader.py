"""Decoding JSON within the limits.

A decoded value can take eighty times its bytes, so no more than one match is decoded at a time.
msgspec's `Raw` finds where a value begins and ends without building it.
"""

import re
from codecs import BOM_UTF8
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from .decoding import ends_mid_character
from .errors import Flaw, RecordError
from .limits import MAX_FILE_BYTES, MAX_MATCH_BYTES, MAX_MATCHES, MAX_NESTING, MAX_VALUES, MEGABYTE

_RECORD_KEYS = (
    *("format", "players", "first_announcer", "rules", "deals"),
    *("id", "started_at", "kind", "bots", "ended_early", "taken_back", "by_lot", "hinted"),
)
_RawRecord = msgspec.defstruct(
    "_RawRecord", [(key, Raw, None) for key in _RECORD_KEYS], omit_defaults=True
)
_BYTE_ORDER_MARKS = re.compile(rb"\A(?:%b)+" % BOM_UTF8)
# Half an emoji, which JavaScript writes when it cuts a text short. msgspec would refuse the file.
_LONE_SURROGATE = re.compile(
    rb"\\u(?<!\\\\u)[dD](?:[89abAB]\w\w(?!\\u[dD][c-fC-F])|(?<!\\u[dD][89abAB]\w\w\\u.)[c-fC-F]\w\w)"
)
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


class _RawNotebook(msgspec.Struct):
    format: Raw = Raw(b"null")
    matches: Raw = Raw()
    people: Raw = Raw()
    groups: Raw = Raw()
    own_name: Raw = Raw()
    seats: Raw = Raw()
    dailies: Raw = Raw()


class NotebookParts(NamedTuple):
    matches: list[Raw]
    # A JSON object with the keys that follow the matches.
    metadata: bytes


def check_size(data: bytes | str, limit: int = MAX_FILE_BYTES) -> None:
    if len(data) > limit:
        raise RecordError(Flaw.TOO_LARGE, limit=limit // MEGABYTE)


def load_json(data: bytes | str) -> object:
    """Decode one record's JSON. Of a very large one, the unknown keys are skipped."""
    check_size(data)
    data = _prepared(data.encode(errors="replace") if isinstance(data, str) else data)
    if len(data) > MAX_MATCH_BYTES:
        if (record := _decode_as(data, _RawRecord)) is None:
            raise RecordError(Flaw.NOT_A_RECORD)
        data = msgspec.json.encode(record)
        if len(data) > MAX_MATCH_BYTES:
            raise RecordError(Flaw.MATCH_TOO_LARGE, limit=MAX_MATCH_BYTES // MEGABYTE)
    try:
        data.decode()
        value = _decode(data, object)
    except UnicodeDecodeError as error:
        raise RecordError(Flaw.CUT_OFF if ends_mid_character(error) else Flaw.NOT_UTF8) from None
    except msgspec.ValidationError:
        raise RecordError(Flaw.NUMBER_TOO_LONG) from None
    _check_nesting(value)
    return value


def split_notebook(data: bytes, notebook_format: str) -> NotebookParts | None:
    """Cut a notebook into its undecoded parts. Returns `None` for valid JSON of another format."""
    notebook = _decode_as(_prepared(data), _RawNotebook)
    if notebook is None or _decode_as(notebook.format, str) != notebook_format:
        return None
    if not notebook.matches:
        raise RecordError(Flaw.KEY_MISSING, key="matches")
    if (matches := _decode_as(notebook.matches, list[Raw])) is None:
        raise RecordError(Flaw.KEY_MALFORMED, key="matches")
    parts = msgspec.structs.asdict(notebook)
    del parts["format"], parts["matches"]
    return NotebookParts(matches, msgspec.json.encode({k: v for k, v in parts.items() if v}))


def _prepared(data: bytes) -> bytes:
    """Make the bytes fit for msgspec. Raises if they are empty or hold too many values."""
    data = _BYTE_ORDER_MARKS.sub(b"", data)
    if not data or data.isspace():
        raise RecordError(Flaw.EMPTY_FILE)
    if sum(map(data.count, b"[{,")) > MAX_VALUES:
        raise RecordError(Flaw.TOO_MANY_VALUES, limit=MAX_VALUES)
    # A control character of the same length: only that value is unfit, and no place shifts.
    return _LONE_SURROGATE.sub(rb"\\u001a", data, count=MAX_MATCHES)


def _decode_as(data: bytes | Raw, shape: Any) -> Any:
    """Returns `None` for valid JSON of another shape."""
    try:
        return _decode(data, shape)
    except msgspec.ValidationError:
        # Decoding stopped at the wrong type, and a syntax error further on is the truer cause.
        _decode(data, Raw)
        return None


def _decode(data: bytes | Raw, shape: Any) -> Any:
    """Raises a `RecordError` for bad syntax, and msgspec's `ValidationError` for a wrong type."""
    try:
        return msgspec.json.decode(data, type=shape)
    except RecursionError:
        raise RecordError(Flaw.TOO_DEEP, limit=MAX_NESTING) from None
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError as error:
        raise _syntax_error(bytes(data), str(error)) from None


def _syntax_error(data: bytes, message: str) -> RecordError:
    """msgspec gives the place only in its message, and for trailing characters one byte late."""
    place = re.search(r"\(byte (\d+)\)", message)
    offset = int(place[1]) - ("trailing characters" in message) if place else len(data)
    if not data[offset:].strip():
        return RecordError(Flaw.CUT_OFF)
    line = data[data.rfind(b"\n", 0, offset) + 1 : offset]
    column = len(line.translate(None, _CONTINUATION_BYTES)) + 1
    return RecordError(Flaw.NOT_JSON, line=data.count(b"\n", 0, offset) + 1, column=column)


def _check_nesting(value: object) -> None:
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (list, dict))
        ]
    if level:
        raise RecordError(Flaw.TOO_DEEP, limit=MAX_NESTING)
