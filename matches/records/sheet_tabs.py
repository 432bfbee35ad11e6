"""From a CSV file or a workbook to tabs: rows of text, numbered as a spreadsheet shows them."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from xlsxwriter.utility import xl_rowcol_to_cell

from . import limits, workbook_cells
from .decoding import BOM
from .errors import Flaw, RecordError, located
from .sheet_cells import is_announcement
from .sheet_columns import ErrorCell, Row, is_header
from .workbook_cells import Cell, Exit

_SEPARATORS = ";\t,|"
# Excel obeys this line and does not show it, so it is not counted as a row.
_SEPARATOR_LINE = re.compile(r'\A *"?sep=[^\r\n]*(\r\n|\r|\n)', re.IGNORECASE)
_ROWS_TRIED = 101
# Read after the last line: a quotation mark that is never closed swallows it.
_END = "\0"


class Tab(NamedTuple):
    """`rows` leaves out the empty ones. A CSV file is one tab, without a name."""

    name: str
    rows: Sequence[Row]
    # The text stops without a line end.
    ends_open: bool = False
    # A byte order mark shows that a program wrote it.
    by_program: bool = False
    # Its rows are not read.
    is_hidden: bool = False


class WorkbookLimits(NamedTuple):
    unpacked_bytes: int
    cells: int
    # In characters, over all cells.
    text: int


def text_tab(text: str, *, by_program: bool = False) -> Tab:
    body = _SEPARATOR_LINE.sub("", text.lstrip(BOM))
    separator = max(_SEPARATORS, key=lambda each: _likeness(body, each))
    rows = list(islice(_rows(body, separator), limits.MAX_SHEET_ROWS + 1))
    ends_open = not text.rstrip(" \t").endswith(("\r", "\n"))
    tab = Tab("", rows, ends_open, by_program)
    _check_length([tab])
    return tab


def has_header(text: str) -> bool:
    return any(_likeness(text.lstrip(BOM), separator)[0] for separator in _SEPARATORS)


def workbook_tabs(data: bytes, most: WorkbookLimits | None = None) -> list[Tab]:
    """`most` takes the place of the usual limits."""
    most = most or WorkbookLimits(
        limits.MAX_UNPACKED_BYTES, limits.MAX_CELLS, limits.MAX_SHEET_BYTES
    )
    too_large = RecordError(Flaw.WORKBOOK_TOO_LARGE)
    if _unpacked_size(data) > most.unpacked_bytes:
        raise too_large
    bounds = (limits.WORKBOOK_MEMORY, most.cells, most.text)
    command = [sys.executable, "-P", workbook_cells.__file__, *map(str, bounds)]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=limits.WORKBOOK_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise too_large from None
    if done.returncode == Exit.UNREADABLE:
        raise RecordError(Flaw.WORKBOOK)
    if done.returncode == Exit.LOCKED:
        raise RecordError(Flaw.WORKBOOK_LOCKED)
    if done.returncode != Exit.READ:
        raise too_large
    book = json.loads(done.stdout)
    shown = book["shown"].items()
    tabs = [Tab(name, [_workbook_row(*row) for row in rows]) for name, rows in shown if rows]
    _check_length(tabs)
    return tabs + [Tab(name, (), is_hidden=True) for name in book["hidden"]]


def _workbook_row(index: int, cells: Sequence[Cell]) -> Row:
    texts = [
        cell if isinstance(cell, str) else ErrorCell(cell["error"], xl_rowcol_to_cell(index, c))
        for c, cell in enumerate(cells)
    ]
    return Row(index + 1, texts)


def _unpacked_size(data: bytes) -> int:
    """Whether a file is a sound workbook is for the library to say."""
    with (
        suppress(zipfile.BadZipFile, ValueError, NotImplementedError),
        zipfile.ZipFile(io.BytesIO(data)) as archive,
    ):
        return sum(part.file_size for part in archive.infolist())
    return len(data)


def _check_length(tabs: Sequence[Tab]) -> None:
    if sum(len(tab.rows) for tab in tabs) > limits.MAX_SHEET_ROWS:
        raise RecordError(Flaw.TOO_MANY_ROWS, limit=limits.MAX_SHEET_ROWS)


def _likeness(text: str, separator: str) -> tuple[int, int, int]:
    """How much the text looks like a score sheet when it is split there."""
    headers = announcements = wide = 0
    # With the wrong separator, quotation marks need not pair up.
    with suppress(RecordError):
        for row in islice(_rows(text, separator), _ROWS_TRIED):
            headers |= is_header(row)
            announcements += any(map(is_announcement, row.cells[: limits.MAX_COLUMNS]))
            wide += len(row.cells) > 2
    return headers, wide and announcements, wide


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = chain(io.StringIO(text, newline=""), [_END])
    number = 1
    with suppress(csv.Error):
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            if any(kept := [cell.strip() for cell in cells[: limits.MAX_COLUMNS]]):
                yield Row(number, kept)
            number += 1
    with located(row=number):
        raise RecordError(Flaw.ROW_UNREADABLE)
