"""Rows as an .xlsx file, which opens in columns in any spreadsheet and any locale."""

import io
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from itertools import count

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.utility import cell_autofit_width
from xlsxwriter.worksheet import Worksheet

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Value = str | int | float | date | None

_MAX_TAB_NAME = 31
_MAX_COLUMN_PIXELS = 300
_NOT_IN_TAB_NAMES = re.compile(r"[\[\]:*?/\\\x00-\x1f]")


def write_workbook(sheets: Mapping[str, Iterable[Sequence[Value]]]) -> bytes:
    """A tab for each name, with its first row in bold. Text stays text, even ``007`` or ``=1``."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        bold = book.add_format({"bold": True})
        for name, rows in sheets.items():
            _fill(book.add_worksheet(_tab_name(name, book.sheetnames)), rows, bold)
    return file.getvalue()


def _fill(tab: Worksheet, rows: Iterable[Sequence[Value]], header: Format) -> None:
    # `write` and `autofit` would do the same, but they examine every cell again.
    columns: defaultdict[int, set[Value]] = defaultdict(set)
    for y, row in enumerate(rows):
        style = None if y else header
        for x, value in enumerate(row):
            if value is None or value == "":
                continue
            columns[x].add(value)
            if isinstance(value, str):
                tab.write_string(y, x, value, style)
            elif isinstance(value, date):
                tab.write_datetime(y, x, value)
            else:
                tab.write_number(y, x, value, style)
    for x, values in columns.items():
        widest = max(cell_autofit_width(str(value)) for value in values)
        tab.set_column_pixels(x, x, min(widest, _MAX_COLUMN_PIXELS))


def _tab_name(wish: str, taken: Collection[str]) -> str:
    """The nearest name that Excel allows and no other tab has."""
    stem = _NOT_IN_TAB_NAMES.sub(" ", wish)[:_MAX_TAB_NAME].strip("' ") or "Batak"
    used = {name.lower() for name in taken}
    suffixes = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (stem[: _MAX_TAB_NAME - len(suffix)] + suffix for suffix in suffixes)
    return next(name for name in names if name.lower() not in used)
