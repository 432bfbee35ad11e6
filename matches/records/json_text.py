"""From bytes to JSON values, within the limits."""

import json
import re
from codecs import BOM_UTF8

from .decoding import BOM, ends_mid_character
from .errors import Flaw, RecordError
from .large_json import without_unknown_keys
from .limits import MAX_FILE_BYTES, MAX_MATCH_BYTES, MAX_NESTING, MAX_VALUES, MEGABYTE

# What is left unread when a file ends inside a number, an escape, `true`, `false` or `null`.
_UNFINISHED_WORD = re.compile(r"[\w.+\\-]{0,12}\s*")


def check_size(data: bytes | str, limit: int = MAX_FILE_BYTES) -> None:
    if len(data) > limit:
        raise RecordError(Flaw.TOO_LARGE, limit=limit // MEGABYTE)


def check_values(data: bytes) -> None:
    if sum(map(data.count, b"[{,")) > MAX_VALUES:
        raise RecordError(Flaw.TOO_MANY_VALUES, limit=MAX_VALUES)


def load_json(data: bytes | str) -> object:
    """Bytes are UTF-8. What is larger than a match may be is taken for a record."""
    check_size(data)
    if len(data) > MAX_MATCH_BYTES:
        data = _trimmed(data if isinstance(data, bytes) else data.encode(errors="replace"))
    try:
        text = (data if isinstance(data, str) else data.decode()).lstrip(BOM)
    except UnicodeDecodeError as error:
        raise RecordError(Flaw.CUT_OFF if ends_mid_character(error) else Flaw.NOT_UTF8) from None
    if not text.strip():
        raise RecordError(Flaw.EMPTY_FILE)
    try:
        value = _parse(text)
    except RecursionError:
        raise RecordError(Flaw.TOO_DEEP, limit=MAX_NESTING) from None
    _check_nesting(value)
    return value


def _trimmed(record: bytes) -> bytes:
    check_values(record)
    record = without_unknown_keys(record.removeprefix(BOM_UTF8))
    if len(record) > MAX_MATCH_BYTES:
        raise RecordError(Flaw.MATCH_TOO_LARGE, limit=MAX_MATCH_BYTES // MEGABYTE)
    return record


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if _is_cut_off(error):
            raise RecordError(Flaw.CUT_OFF) from None
        raise RecordError(Flaw.NOT_JSON, line=error.lineno, column=error.colno) from None
    except ValueError:
        raise RecordError(Flaw.NUMBER_TOO_LONG) from None


def _is_cut_off(error: json.JSONDecodeError) -> bool:
    if error.pos == 0 or error.msg == "Extra data":
        return False
    return error.msg.startswith("Unterminated") or bool(
        _UNFINISHED_WORD.fullmatch(error.doc, error.pos)
    )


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
