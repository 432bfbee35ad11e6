"""A file of any of the three kinds, told apart by its content."""

import re
from codecs import BOM_UTF8

from .decoding import BOM, as_utf8
from .errors import Flaw, RecordError
from .fields import required
from .json_record import parse_record, read_record
from .json_text import check_size, check_values, load_json
from .large_json import listed_matches
from .limits import MAX_MATCH_BYTES, MAX_SHEET_BYTES
from .notebook import NOTEBOOK_FORMAT, MatchReader, match_readers
from .record import Record
from .sheet_readings import SheetReader
from .sheet_table import find_table

_JSON_START = re.compile(rb"(?:%b|\s)*+[\[{]" % BOM_UTF8)
# Shows a record that was pasted with something before it.
_FORMAT_KEY = re.compile(rb'"format": ?"batak-')


def read_file(data: bytes) -> tuple[Record, ...]:
    """Every match in a record, a sheet or a notebook, or a `RecordError` for the first fault."""
    return tuple(read() for read in open_file(data))


def open_file(data: bytes) -> list[MatchReader]:
    """For judging a file a match at a time. Each reader may raise a `RecordError` too."""
    check_size(data)
    utf8 = as_utf8(data)
    is_json = bool(_JSON_START.match(utf8) or _FORMAT_KEY.search(utf8))
    if is_json and len(utf8) > MAX_MATCH_BYTES:
        return _open_large_json(utf8.removeprefix(BOM_UTF8))
    if not is_json:
        check_size(data, MAX_SHEET_BYTES)
    text = utf8.decode()
    if not text.lstrip(BOM).strip():
        raise RecordError(Flaw.EMPTY_FILE)
    if not is_json:
        return _open_sheet(text, otherwise=RecordError(Flaw.NO_HEADER))
    try:
        source = load_json(text)
    except RecordError as error:
        if error.code is not Flaw.NOT_JSON:
            raise
        # A sheet's title may begin with a bracket too.
        return _open_sheet(text, otherwise=error)
    if isinstance(source, dict) and source.get("format") == NOTEBOOK_FORMAT:
        return match_readers(required(source, "matches", list), parse_record)
    return [lambda: parse_record(source)]


def _open_large_json(data: bytes) -> list[MatchReader]:
    check_values(data)
    matches = listed_matches(data, NOTEBOOK_FORMAT)
    if matches is None:
        return [lambda: read_record(data)]
    return match_readers(matches, lambda match: read_record(bytes(match)))


def _open_sheet(text: str, otherwise: RecordError) -> list[MatchReader]:
    table = find_table(text)
    if table is None:
        raise otherwise
    return [SheetReader(table, text)]
