"""A file of any of the three kinds, told apart by its content."""

import re

from .decoding import BOM, decode
from .errors import Flaw, RecordError
from .json_record import parse_record
from .json_text import check_size, load_json
from .limits import MAX_SHEET_BYTES
from .notebook import NOTEBOOK_FORMAT, parse_notebook
from .record import Record
from .sheet_reader import parse_sheet
from .sheet_table import find_table

_JSON_START = re.compile(rf"[{BOM}\s]*[\[{{]")
# Shows a record that was pasted with something before it.
_FORMAT_KEY = re.compile(r'"format": ?"batak-')


def read_file(data: bytes) -> tuple[Record, ...]:
    """Every match in a record, a sheet or a notebook, or a `RecordError` for the first fault."""
    check_size(data)
    text = decode(data)
    if not text.lstrip(BOM).strip():
        raise RecordError(Flaw.EMPTY_FILE)
    if not _JSON_START.match(text) and not _FORMAT_KEY.search(text):
        check_size(data, MAX_SHEET_BYTES)
        return _read_sheet(text, otherwise=RecordError(Flaw.NO_HEADER))
    try:
        source = load_json(text)
    except RecordError as error:
        if error.code is not Flaw.NOT_JSON or len(data) > MAX_SHEET_BYTES:
            raise
        # A sheet's title may begin with a bracket too.
        return _read_sheet(text, otherwise=error)
    if isinstance(source, dict) and source.get("format") == NOTEBOOK_FORMAT:
        return parse_notebook(source)
    return (parse_record(source),)


def _read_sheet(text: str, otherwise: RecordError) -> tuple[Record]:
    table = find_table(text)
    if table is None:
        raise otherwise
    return (parse_sheet(table, text),)
