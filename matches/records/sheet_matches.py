"""Cutting a table into the sheets of its matches."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, Self

from matches.rules import Announcement, HouseRules
from matches.rules.seats import SEATS, BySeat, by_seat

from .sheet_cells import (
    find_announcement,
    find_count,
    find_number,
    find_seat,
    fold,
    is_announcement,
    is_blank,
    is_summary_label,
    is_totals_label,
    remembered,
    unescape_name,
)
from .sheet_columns import Columns, ErrorCell, Row, adds_up
from .sheet_dates import find_date
from .sheet_rules import find_rules_line
from .sheet_table import Table
from .sheet_words import BOT_LEVELS, BOTS, ENDED_EARLY, FILE_DATE_STEMS

_CLASSIC = HouseRules()


class Kind(Enum):
    # Has an announcement, or something in its place.
    ENTRY = auto()
    # Has numbers without one.
    TOTALS = auto()
    # Says that the match ended early, or who was a bot.
    REMARK = auto()
    RULES = auto()
    # A title, a summary, or a deal written out in advance.
    OTHER = auto()


class Cells(NamedTuple):
    """What a row says about one match."""

    row: int
    kind: Kind
    deal: str
    announcer: str
    announcement: str
    by_player: BySeat[str]
    # The row's numbers add up only with a fourth player's.
    has_fourth: bool

    def reseated(self) -> Self:
        first, second, third = self.by_player
        return self._replace(by_player=(first, third, second))


@dataclass(frozen=True)
class Sheet:
    """One match, as text."""

    table: Table = field(repr=False)
    names: BySeat[str]
    rows: tuple[Cells, ...]
    # The row and the text of each.
    rules_lines: tuple[tuple[int, str], ...]
    date: str
    # Where deals are numbered through the whole table, the count before this match.
    deals_before: int
    # The first row after an empty row or a total, where no deal numbers say what that means.
    first_gap: int | None
    # The file stops inside this row.
    cut_at: int | None
    # The first error cell among those that the match is read from.
    error_cell: ErrorCell | None
    ended_early: bool
    bots: BySeat[str | None]

    @cached_property
    def entries(self) -> list[Cells]:
        return [cells for cells in self.rows if cells.kind is Kind.ENTRY]

    def seat_of(self, cells: Cells) -> int | None:
        return find_seat(cells.announcer, tuple(map(unescape_name, self.names)))

    def reseated(self) -> Self:
        """With the players in the other playing order."""
        names, bots = (self.names[s] for s in (0, 2, 1)), (self.bots[s] for s in (0, 2, 1))
        rows = tuple(cells.reseated() for cells in self.rows)
        return replace(self, names=by_seat(names), bots=by_seat(bots), rows=rows)


class _Run:
    """The rows of one match, as they are gathered."""

    def __init__(self, table: Table, date: str, rules: list[tuple[int, str]]) -> None:
        self.table, self.columns, self.date, self.rules = table, table.columns, date, rules
        self.rows: list[tuple[Row, Kind]] = []
        self.entries: list[Row] = []
        self.played: list[Announcement | None] = []
        self.label = ""
        self.last_number = self.deals_before = 0
        self.first_gap: int | None = None

    def add_entry(self, row: Row) -> None:
        columns = self.columns
        if self.follows_gap(row):
            self.first_gap = self.first_gap or row.number
        self.rows.append((row, Kind.ENTRY))
        self.entries.append(row)
        self.label = _label(row.at(columns.match)) or self.label
        if not self.table.is_pas(row.at(columns.announcement)):
            self.played.append(find_announcement(row.at(columns.announcement)))
            self.last_number = find_count(row.at(columns.deal)) or self.last_number

    def follows_gap(self, row: Row) -> bool:
        is_numbered = self.last_number and find_count(row.at(self.columns.deal))
        return bool(self.played) and not is_numbered and row.number > self.entries[-1].number + 1

    def ends_before(self, row: Row, date: str) -> bool:
        columns, number = self.columns, find_count(row.at(self.columns.deal))
        if not self.played:
            return False
        if number == 1 and self.last_number > 1:
            return True
        is_round_over = len(self.played) % len(SEATS) == 0
        counts_on = number not in (None, 1)
        label = _label(row.at(columns.match))
        if self.label and label not in ("", self.label) and (is_round_over or not counts_on):
            return True
        # A match may be finished on another day, as its deal numbers show.
        if _is_another_day(self.date, date, is_round_over) and (self._is_whole or not counts_on):
            return True
        if is_round_over and self._changes_players(row):
            return True
        said = find_announcement(row.at(columns.announcement))
        return number is None and self._is_whole and said is not Announcement.MISERE

    @property
    def _is_whole(self) -> bool:
        """Everybody has played each contract of Classic once."""
        if self.rules or len(self.played) != _CLASSIC.most_deals:
            return False
        said = [fold(row.at(self.columns.announcement)) for row in self.entries]
        said = [word for word in said if not self.table.is_pas(word)]
        turns = {(i % len(SEATS), self.played[i] or word) for i, word in enumerate(said)}
        return len(turns) == len(said) and Announcement.MISERE not in self.played

    def _changes_players(self, row: Row) -> bool:
        if len(self.columns.players) == len(SEATS):
            return False
        three = self.columns.three_players(self.entries[-6:])
        return not self.columns.announcers([row]).issubset(three) or _has_fourth(
            row, three, self.columns
        )

    def sheet(self) -> Sheet:
        columns, three = self.columns, self.columns.three_players(self.entries)
        names = by_seat(columns.players[column] for column in three)
        rows = tuple(
            Cells(
                row.number,
                kind,
                row.at(columns.deal),
                row.at(columns.announcer),
                row.at(columns.announcement),
                by_seat(map(row.at, three)),
                kind is Kind.ENTRY and _has_fourth(row, three, columns),
            )
            for row, kind in self.rows
        )
        remarks = [row for row, kind in self.rows if kind is Kind.REMARK]
        bots = next((row for row in remarks if _is_labelled(row, BOTS)), Row(0, []))
        last = self.rows[-1][0] if self.rows else None
        return Sheet(
            self.table,
            names,
            rows,
            tuple(self.rules),
            self.date,
            self.deals_before,
            self.first_gap,
            cut_at=last.number if last and _is_cut_off(self.table, last, three) else None,
            error_cell=next(self._error_cells(names, three), None),
            ended_early=any(_is_labelled(row, ENDED_EARLY) for row in remarks),
            bots=by_seat(BOT_LEVELS.get(fold(bots.at(column))) for column in three),
        )

    def _error_cells(self, names: BySeat[str], three: BySeat[int]) -> Iterator[ErrorCell]:
        columns = self.columns
        labels = (columns.date, columns.match, columns.deal, columns.announcer)
        read = {Kind.ENTRY: (*labels, columns.announcement, *three), Kind.TOTALS: three}
        yield from (name for name in names if isinstance(name, ErrorCell))
        for row, kind in self.rows:
            yield from row.errors(read.get(kind, ()))


def sheets_in(tables: Sequence[Table], *, at_gaps: bool) -> Iterator[Sheet]:
    """A date holds from where it is written to the next one in its tab."""
    tab, date = None, ""
    for table in tables:
        if table.tab is not tab:
            tab, date = table.tab, table.tab.name if find_date(table.tab.name) else ""
        for sheet in _sheets(table, date, at_gaps=at_gaps):
            date = sheet.date
            yield sheet


def _sheets(table: Table, date: str, *, at_gaps: bool) -> list[Sheet]:
    columns = table.columns
    for row in table.titles:
        date = _date_in(row) or date
    runs = [run := _Run(table, date, _rules_in(table.titles))]
    between: list[Row] = []
    for row in table.body:
        kind = _kind(row, columns)
        if kind is not Kind.ENTRY:
            run.rows.append((row, kind))
            between.append(row)
            if kind is Kind.OTHER and not row.at(columns.deal).isdigit():
                date = _date_in(row) or date
            continue
        date = row.at(columns.date) or date
        if run.ends_before(row, date) or (at_gaps and run.follows_gap(row)):
            number = find_count(row.at(columns.deal)) or 1
            runs.append(run := _Run(table, date, _rules_in(between) or list(run.rules)))
            run.deals_before = number - 1 if number == runs[-2].last_number + 1 else 0
        else:
            run.rules += _rules_in(between)
            run.date = run.date or date if run.entries else date
        run.add_entry(row)
        between = []
    run.rules += _rules_in(between)
    if len(runs) > 1:
        _drop_grand_totals(runs)
    return [run.sheet() for run in runs]


def _drop_grand_totals(runs: Sequence[_Run]) -> None:
    """Totals that only the last match has below it are the whole table's."""

    def below(run: _Run) -> list[tuple[Row, Kind]]:
        end = run.entries[-1].number
        return [(row, kind) for row, kind in run.rows if kind is Kind.TOTALS and row.number > end]

    extra = {row.number for row, _kind in below(runs[-1])[len(below(runs[0])) :]}
    runs[-1].rows = [(row, kind) for row, kind in runs[-1].rows if row.number not in extra]


def _kind(row: Row, columns: Columns) -> Kind:
    said = row.at(columns.announcement)
    if is_announcement(said):
        return Kind.ENTRY
    if find_rules_line(row.cells) is not None:
        return Kind.RULES
    cells = [row.at(column) for column in columns.players]
    has_digits = any(char.isdigit() for cell in cells for char in cell)
    is_numbered, is_announced = row.at(columns.deal).isdigit(), bool(columns.announcers([row]))
    others = {columns.deal, columns.announcer, columns.announcement, *range(min(columns.players))}
    labels = [row.at(column) for column in others - {columns.date, columns.match}]
    labels += [row.at(c) for c in (columns.date, columns.match) if _is_summary(row.at(c))]
    labels = [label for label in labels if not is_blank(label)]

    # A player may be called Toplam, so a label alone does not settle it.
    if not (is_numbered and is_announced):
        if not has_digits and (_is_labelled(row, ENDED_EARLY) or _is_labelled(row, BOTS)):
            return Kind.OTHER if is_announced and len(labels) > 1 else Kind.REMARK
        # Beside a deal's announcer and numbers, "minimum" is an announcement that we don't know.
        is_deal = is_announced and has_digits and adds_up(row, columns.players)
        own = (row.at(columns.announcer), said if is_deal else "")
        if any(is_summary_label(each) for each in labels if each not in own):
            return Kind.OTHER
        if any(map(is_totals_label, labels)):
            return Kind.TOTALS if has_digits or row.errors(columns.players) else Kind.OTHER
    if row.errors([columns.announcement]):
        return Kind.ENTRY
    if is_numbered or is_announced:
        return Kind.ENTRY if has_digits or not is_blank(said) else Kind.OTHER
    numbers = sum(find_number(cell) is not None for cell in cells)
    if numbers > 1 and not is_blank(said):
        return Kind.ENTRY
    return Kind.TOTALS if numbers > 1 and not labels else Kind.OTHER


@remembered
def _label(cell: str) -> str:
    """`Game 2` and `2` are the same match."""
    return "-".join(str(int(digits)) for digits in re.findall(r"\d{1,9}", cell)) or fold(cell)


def _is_summary(cell: str) -> bool:
    return is_totals_label(cell) or is_summary_label(cell)


def _is_labelled(row: Row, words: frozenset[str]) -> bool:
    return fold(next(filter(None, row.cells))) in words


def _has_fourth(row: Row, three: BySeat[int], columns: Columns) -> bool:
    if len(columns.players) == len(SEATS) or adds_up(row, three):
        return False
    if all(find_number(row.at(column)) for column in three):
        return False
    others = (column for column in columns.players if column not in three)
    return any(adds_up(row, (*three, other)) for other in others)


def _is_another_day(was: str, text: str, is_round_over: bool) -> bool:
    """Deals that each have a time may run past midnight."""
    one, other = find_date(was), find_date(text)
    if not one or not other:
        return bool(was) and was != text
    return one[:2] != other[:2] and (is_round_over or other.time is None)


def _date_in(row: Row) -> str:
    if any(stem in fold(cell) for cell in row.cells for stem in FILE_DATE_STEMS):
        return ""
    return next((cell for cell in row.cells if find_number(cell) is None and find_date(cell)), "")


def _rules_in(rows: Sequence[Row]) -> list[tuple[int, str]]:
    return [(row.number, text) for row in rows if (text := find_rules_line(row.cells)) is not None]


def _is_cut_off(table: Table, last: Row, three: BySeat[int]) -> bool:
    """The file stops inside this row, though every other row has all its cells.

    A person typing may also stop after a whole name or announcement; a program does not.
    """
    columns, tab = table.columns, table.tab
    width = max(columns.announcement, *three) + 1
    if not tab.ends_open or last.number != tab.rows[-1].number or len(last.cells) >= width:
        return False
    if any(len(row.cells) < width for row in table.body[:-1] if not _rules_in([row])):
        return False
    if tab.by_program:
        return not _rules_in([last])
    if said := last.at(columns.announcement):
        return not is_announcement(said)
    return last.at(columns.deal).isdigit() and not columns.announcers([last])
