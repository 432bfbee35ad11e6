"""Finding the table in a CSV file: its separator, its header and its columns."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple, Self

from matches.rules.seats import SEATS, BySeat, by_seat

from .decoding import BOM
from .errors import Flaw, RecordError, located
from .limits import MAX_SHEET_ROWS
from .sheet_cells import ANNOUNCEMENT_HEADERS, ANNOUNCER_HEADERS, DEAL_HEADERS, fold
from .sheet_rules import find_rules_line

_SEPARATORS = ";\t,|"
# Excel obeys this line and does not show it, so it is not counted as a row.
_SEPARATOR_LINE = re.compile(r'\A *"?sep=[^\r\n]*(\r\n|\r|\n)', re.IGNORECASE)
_HEADER_WITHIN = 100  # rows, and columns
# Read after the last line: a quotation mark that is never closed swallows it.
_END = "\0"


class Cells(NamedTuple):
    """One row. `labels` is everything to the left of the players' columns."""

    row: int
    deal: str
    announcer: str
    announcement: str
    labels: tuple[str, ...]
    by_player: BySeat[str]
    complete: bool

    def reseated(self) -> Self:
        first, second, third = self.by_player
        return self._replace(by_player=(first, third, second))


class _Columns(NamedTuple):
    deal: int | None
    announcer: int
    announcement: int

    def pick(self, row: int, cells: list[str]) -> Cells:
        first_player = max(self.announcer, self.announcement) + 1
        width = first_player + len(SEATS)
        padded = [cell.strip() for cell in cells[:width]] + [""] * (width - len(cells))
        return Cells(
            row=row,
            deal="" if self.deal is None else padded[self.deal],
            announcer=padded[self.announcer],
            announcement=padded[self.announcement],
            labels=tuple(padded[:first_player]),
            by_player=by_seat(padded[first_player:]),
            complete=len(cells) >= width,
        )


@dataclass(frozen=True)
class Table:
    """`body` leaves out empty rows and repeats of the header."""

    header: Cells
    body: tuple[Cells, ...]
    # The row and the text of each.
    rules_lines: tuple[tuple[int, str], ...]

    def reseated(self) -> Self:
        """With the players in the other playing order."""
        body = tuple(cells.reseated() for cells in self.body)
        return replace(self, header=self.header.reseated(), body=body)


def find_table(text: str) -> Table | None:
    text = _SEPARATOR_LINE.sub("", text.lstrip(BOM))
    for separator in _SEPARATORS:
        rules_lines: list[tuple[int, str]] = []
        rows = _setting_aside(rules_lines, _rows(text, separator))
        if found := _find_header(rows):
            columns, header = found
            body = tuple(_body(rows, columns, header))
            return Table(header, body, tuple(rules_lines))
    return None


def _setting_aside(
    rules_lines: list[tuple[int, str]], rows: Iterator[tuple[int, list[str]]]
) -> Iterator[tuple[int, list[str]]]:
    """A rules line leaves a row that counts toward the limits, and says nothing."""
    for row, cells in rows:
        text = find_rules_line(cells) if any(cells) else None
        if text is not None:
            rules_lines.append((row, text))
        yield row, cells if text is None else [" "]


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = chain(io.StringIO(text, newline=""), [_END])
    row = 1
    with suppress(csv.Error):
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield row, cells
            row += 1
    with located(row=row):
        raise RecordError(Flaw.ROW_UNREADABLE)


def _find_header(rows: Iterator[tuple[int, list[str]]]) -> tuple[_Columns, Cells] | None:
    # With the wrong separator, quotation marks need not pair up.
    with suppress(RecordError):
        for row, cells in islice(rows, _HEADER_WITHIN):
            words = [fold(cell) for cell in cells[:_HEADER_WITHIN]]
            announcer = _column(words, ANNOUNCER_HEADERS)
            announcement = _column(words, ANNOUNCEMENT_HEADERS)
            if announcer is not None and announcement is not None:
                deal = _column(words[: max(announcer, announcement)], DEAL_HEADERS)
                columns = _Columns(deal, announcer, announcement)
                return columns, columns.pick(row, cells)
    return None


def _column(words: list[str], headers: set[str]) -> int | None:
    return next((index for index, word in enumerate(words) if word in headers), None)


def _body(
    rows: Iterator[tuple[int, list[str]]], columns: _Columns, header: Cells
) -> Iterator[Cells]:
    filled = ((row, cells) for row, cells in rows if any(cells))
    for count, (row, cells) in enumerate(filled):
        if count == MAX_SHEET_ROWS:
            with located(row=row):
                raise RecordError(Flaw.TOO_MANY_ROWS, limit=MAX_SHEET_ROWS)
        picked = columns.pick(row, cells)
        if picked._replace(row=header.row) != header:
            yield picked
