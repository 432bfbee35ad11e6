"""A file of any of the three kinds, told apart by its content."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from .code_pages import spellings
from .decoding import BOM, BYTE_ORDER_MARKS, WORKBOOK_SIGNATURES, as_utf8, refuse_picture
from .errors import Flaw, RecordError
from .json_reader import check_size, split_notebook
from .json_record import read_record
from .limits import MAX_SHEET_BYTES
from .notebook import NOTEBOOK_FORMAT, MatchReader, match_readers
from .record import Record
from .sheet_options import code_page_refusal, parse_answers, question_refusal
from .sheet_reading import read_sheets
from .sheet_tabs import Tab, WorkbookLimits, has_header, text_tab, workbook_tabs

_JSON_START = re.compile(rb"(?:%b|\s)*+[\[{]" % BOM_UTF8)
# Shows a record that was pasted with something before it.
_FORMAT_KEY = re.compile(rb'"format": ?"batak-')


class OpenedFile(NamedTuple):
    """JSON has `readers`, one for each match, which may raise too. A score sheet has `tabs`."""

    readers: Sequence[MatchReader] = ()
    tabs: Sequence[Tab] = ()
    # A notebook's people and groups, as a JSON object that nobody has checked yet.
    metadata: bytes = b"{}"
    # The whole file, if it is not UTF-8. Until its encoding is named, there is nothing else.
    not_utf8: bytes = b""


class FileContents(NamedTuple):
    """A notebook's `records` are parsed one at a time, so that they need not all be held."""

    records: Iterable[Record]
    # What a score sheet's reading passed over.
    hidden_tabs: Sequence[str] = ()
    not_dates: Sequence[str] = ()


def read_file(data: bytes, encoding: str = "", **answers: str) -> tuple[Record, ...]:
    """Every match in a record, a sheet or a notebook, or a `RecordError` for the first fault.

    `encoding` is for text that is not UTF-8. `answers` settle what a score sheet leaves open,
    as in `numbers="running"`.
    """
    return tuple(read_contents(data, encoding, answers).records)


def read_contents(data: bytes, encoding: str, answers: Mapping[str, str]) -> FileContents:
    """As `read_file`, with what was passed over. Raises for a question that has no answer."""
    way = parse_answers(answers)
    opened = open_file(data, encoding)
    if opened.not_utf8 and not encoding:
        likeliest, *others = spellings(data)
        if not likeliest.fits_headers:
            raise code_page_refusal([likeliest, *others])
        opened = open_file(data, likeliest.code_page)
    if not opened.tabs:
        return FileContents(read() for read in opened.readers)
    reading = read_sheets(opened.tabs, way, first_fault=True)
    if reading.question:
        raise question_refusal(reading.question)
    return FileContents(reading.records, reading.hidden_tabs, reading.not_dates)


def open_file(
    data: bytes, encoding: str = "", workbook_limits: WorkbookLimits | None = None
) -> OpenedFile:
    check_size(data)
    refuse_picture(data)
    if data.startswith(WORKBOOK_SIGNATURES):
        if tabs := workbook_tabs(data, workbook_limits):
            return OpenedFile(tabs=tabs)
        raise RecordError(Flaw.EMPTY_FILE)
    try:
        utf8 = as_utf8(data, "utf-8")
    except RecordError as error:
        if encoding:
            return _open_text(data, as_utf8(data, encoding))._replace(not_utf8=data)
        if error.code is not Flaw.NOT_UTF8 or _FORMAT_KEY.search(data):
            raise
        check_size(data, MAX_SHEET_BYTES)
        return OpenedFile(not_utf8=data)
    return _open_text(data, utf8)


def _open_text(data: bytes, utf8: bytes) -> OpenedFile:
    if _JSON_START.match(utf8) or _FORMAT_KEY.search(utf8):
        try:
            return _open_json(utf8)
        except RecordError as error:
            # A sheet's title may begin with a bracket too.
            may_be_a_sheet = error.code is Flaw.NOT_JSON and len(data) <= MAX_SHEET_BYTES
            if not (may_be_a_sheet and has_header(utf8.decode())):
                raise
    check_size(data, MAX_SHEET_BYTES)
    text = utf8.decode()
    if not text.lstrip(BOM).strip():
        raise RecordError(Flaw.EMPTY_FILE)
    return OpenedFile(tabs=[text_tab(text, by_program=data.startswith(BYTE_ORDER_MARKS))])


def _open_json(utf8: bytes) -> OpenedFile:
    if notebook := split_notebook(utf8, NOTEBOOK_FORMAT):
        return OpenedFile(match_readers(notebook.matches), metadata=notebook.metadata)
    return OpenedFile([partial(read_record, utf8)])
