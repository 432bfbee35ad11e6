"""A script that turns a workbook on standard input into JSON: each tab's name and filled rows.

It has a process of its own, because a file of a few kilobytes can claim a hundred million cells,
and the library makes room for them all before anyone can count.

python-calamine gives an empty text for an error cell and for a formula without a saved result.
In a score sheet that would be a zero, so those cells are looked up separately.
"""

import io
import json
import posixpath
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

import xlrd
from python_calamine import PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

# Stands for a formula without a saved result, where an error cell has its `#REF!`.
NO_RESULT = "="
_LIBREOFFICE_TYPE = (
    "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
)

# A text, or `{"error": text}`.
Cell = str | dict[str, str]
# The tab's name, the row and the column from 0, and the text.
ErrorCells = Iterator[tuple[str, int, int, str]]


class Exit(IntEnum):
    """Running out of memory ends the process in some other way."""

    READ = 0
    UNREADABLE = 10
    LOCKED = 11
    TOO_LARGE = 12


def main(most_memory: int, most_cells: int, most_characters: int) -> Exit:
    # Windows has no such limit, and macOS may refuse it.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (most_memory, most_memory))
    data = sys.stdin.buffer.read()
    tabs: dict[str, dict[int, list[Cell]]] = {}
    hidden = []
    try:
        book = load_workbook(io.BytesIO(data))
        for tab in book.sheets_metadata:
            if tab.typ != SheetTypeEnum.WorkSheet:
                continue
            if tab.visible != SheetVisibleEnum.Visible:
                hidden.append(tab.name)
                continue
            sheet = book.get_sheet_by_name(tab.name)
            last_row, last_column = sheet.end or (0, 0)
            most_cells -= (last_row + 1) * (last_column + 1)
            if most_cells < 0:
                return Exit.TOO_LARGE
            rows = tabs[tab.name] = {}
            for row, values in enumerate(sheet.to_python(skip_empty_area=False)):
                if any(texts := list(map(_text, values))):
                    rows[row] = [*texts]
                    most_characters -= sum(map(len, texts))
        for name, row, column, text in _error_cells(data):
            if name in tabs:
                cells = tabs[name].setdefault(row, [])
                most_cells -= max(0, column + 1 - len(cells))
                most_characters -= len(text)
                if min(most_cells, most_characters) < 0:
                    break
                cells += [""] * (column + 1 - len(cells))
                cells[column] = {"error": text}
    except PasswordError:
        return Exit.LOCKED
    except MemoryError:
        return Exit.TOO_LARGE
    except BaseException as error:  # A panic in the library is no `Exception`.
        return Exit.TOO_LARGE if "Cell limit" in str(error) else Exit.UNREADABLE
    if min(most_cells, most_characters) < 0:
        return Exit.TOO_LARGE
    shown = {name: sorted(rows.items()) for name, rows in tabs.items()}
    sys.stdout.write(json.dumps({"shown": shown, "hidden": hidden}))
    return Exit.READ


def _text(value: object) -> str:
    """As a CSV file would have it. Dates come out in ISO form."""
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()


def _error_cells(data: bytes) -> ErrorCells:
    if not data.startswith(b"PK"):
        return _xls_errors(data)
    archive = ZipFile(io.BytesIO(data))
    return _ods_errors(archive) if "content.xml" in archive.namelist() else _xlsx_errors(archive)


def _xls_errors(data: bytes) -> ErrorCells:
    """In this format, every formula has a saved result."""
    book = xlrd.open_workbook(
        file_contents=data, logfile=sys.stderr, ragged_rows=True, ignore_workbook_corruption=True
    )
    for tab in book.sheets():
        for row, cells in enumerate(tab.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    yield tab.name, row, column, xlrd.error_text_from_code[cell.value]


def _xlsx_errors(archive: ZipFile) -> ErrorCells:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.attrib["Id"]: posixpath.join("/xl", link.attrib["Target"]) for link in links}
    for tab in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if not (part := parts.get(_attributes(tab)["id"])):
            continue
        row = -1
        for element in _elements(archive, posixpath.normpath(part)[1:], "row"):
            # A row or a cell without an address follows the one before it.
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                column = _column(cell.get("r", "")) if "r" in cell.attrib else column + 1
                if cell.get("t") == "e":
                    yield tab.attrib["name"], row, column, cell.findtext("{*}v") or NO_RESULT
                elif len(cell) and cell[0].tag.endswith("}f") and not _has_result(cell):
                    yield tab.attrib["name"], row, column, NO_RESULT


def _has_result(formula: Element) -> bool:
    """An empty text is a result too, as in `=IF(D2="", "", D2)`."""
    value = formula.findtext("{*}v")
    return bool(value) or (value is not None and formula.get("t") == "str")


def _column(address: str) -> int:
    letters = reversed(address.upper().rstrip("0123456789"))
    return sum((ord(letter) - ord("@")) * 26**place for place, letter in enumerate(letters)) - 1


def _ods_errors(archive: ZipFile) -> ErrorCells:
    found: list[tuple[int, int, str]] = []
    row = 0
    for element in _elements(archive, "content.xml", "table-row", "table"):
        attributes, column = _attributes(element), 0
        if element.tag.endswith("}table"):
            yield from ((attributes.get("name", ""), *cell) for cell in found)
            found, row = [], 0
            continue
        for cell in element:
            about, text = _attributes(cell), cell.findtext("{*}p")
            width = int(about.get("number-columns-repeated", 1))
            if cell.get(_LIBREOFFICE_TYPE) == "error":
                found += ((row, column + n, text or NO_RESULT) for n in range(width))
            elif "formula" in about and "value-type" not in about and text is None:
                found += ((row, column + n, NO_RESULT) for n in range(width))
            column += width
        row += int(attributes.get("number-rows-repeated", 1))


def _elements(archive: ZipFile, part: str, *names: str) -> Iterator[Element]:
    """Each is emptied after use, so that a large tab is never in memory at once."""
    with archive.open(part) as file:
        for _event, element in ElementTree.iterparse(file):
            if element.tag.rpartition("}")[2] in names:
                yield element
                element.clear()


def _attributes(element: Element) -> dict[str, str]:
    """Without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
