"""Finding the tables of deals in a file's tabs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NoReturn

from matches.rules import Announcement
from matches.rules.seats import SEATS

from .errors import Flaw, RecordError, located
from .sheet_cells import find_announcement, find_count, find_number, fold, is_announcement
from .sheet_columns import (
    Columns,
    ErrorCell,
    Row,
    adds_up,
    find_columns,
    headed,
    is_header,
    pointed_columns,
    unheaded_announcers,
)
from .sheet_tabs import Tab
from .sheet_words import ALL_LETTERS, BOTS, ENDED_EARLY, LETTERS, Role


@dataclass(frozen=True)
class Table:
    """`titles` are the rows that lead up to the header."""

    tab: Tab
    titles: Sequence[Row]
    header: Row
    body: Sequence[Row]
    columns: Columns

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The languages that its suit letters could be in."""
        own = self.columns.language
        return (own,) if self._letters_used <= LETTERS.get(own, {}).keys() else tuple(LETTERS)

    def is_pas(self, cell: str) -> bool:
        return (find_announcement(cell) or self._likeliest.get(fold(cell))) is Announcement.PAS

    @cached_property
    def _likeliest(self) -> dict[str, Announcement]:
        """The letters' meanings in the language that explains most of them."""
        meanings = (LETTERS.get(language, {}) for language in self.letters)
        return max(meanings, key=lambda each: len(self._letters_used & each.keys()))

    @cached_property
    def _letters_used(self) -> set[str]:
        return {fold(row.at(self.columns.announcement)) for row in self.body} & ALL_LETTERS

    @property
    def lacks_announcements(self) -> bool:
        """Whether its "bid" or "gra" is a column of numbers."""
        cells = [row.at(self.columns.announcement) for row in self.body[:50]]
        numbers = sum(find_number(cell) is not None for cell in cells)
        return numbers > len(cells) / 2 and not any(map(is_announcement, cells))

    @cached_property
    def is_unclear(self) -> bool:
        """Whether only the user can say what its columns hold."""
        return not is_header(self.header) or self._names_column != self.columns.announcer

    @property
    def is_summary(self) -> bool:
        """Whether it could be the scores by trump: no announcer, no deal number and no date."""
        columns = self.columns
        known = (self._names_column, columns.deal, columns.match, columns.date)
        return all(column is None for column in known)

    @property
    def guessed_roles(self) -> list[str]:
        """A role for each column, as a start for the user to correct."""
        columns, roles = self.columns, {}
        for column in columns.players:
            cells = [row.at(column) for row in self.body[:50]]
            if (
                2 * sum(find_number(cell) is not None for cell in cells)
                >= sum(map(bool, cells))
                > 0
            ):
                roles[column] = Role.PLAYER
        deals = [row for row in self.body[:50] if is_announcement(row.at(columns.announcement))]
        if len(roles) > len(SEATS):
            three = columns.three_players(deals)
            if all(adds_up(row, three) for row in deals):
                roles = dict.fromkeys(three, Role.PLAYER)
        others = {
            Role.DEAL: columns.deal,
            Role.MATCH: columns.match,
            Role.DATE: columns.date,
            Role.ANNOUNCER: self._names_column,
            Role.ANNOUNCEMENT: columns.announcement,
        }
        roles |= {column: role for role, column in others.items() if column is not None}
        width = max(len(row.cells) for row in (self.header, *deals))
        return [roles.get(column, "") for column in range(width)]

    @cached_property
    def _names_column(self) -> int | None:
        """The announcers, or else a column of names that could be theirs."""
        if self.columns.announcer is not None:
            return self.columns.announcer
        return unheaded_announcers(self.columns, self.header, self.body)

    def pointed_at(self, roles: Sequence[str]) -> "Table":
        return replace(self, columns=pointed_columns(self.header, roles))


def tables_of_deals(tabs: Sequence[Tab]) -> list[Table]:
    """All tables, whether below one another or side by side. Raises if there is none."""
    found = (table for tab in tabs for part in _strips(tab.rows) for table in _stacked(tab, part))
    tables = [table for table in found if not table.lacks_announcements]
    if any(table.columns.announcer is not None for table in tables):
        tables = [table for table in tables if not table.is_summary]
    if not tables:
        _refuse(tabs)
    return tables


def _refuse(tabs: Sequence[Tab]) -> NoReturn:
    """Say why no table was found."""
    for tab in tabs:
        with located(tab=tab.name or None):
            cells = (cell for row in tab.rows[:50] for cell in row.cells)
            if error := next((cell for cell in cells if isinstance(cell, ErrorCell)), None):
                raise error.refusal()
            if _has_lost_its_letters(tab):
                raise RecordError(Flaw.LETTERS_LOST)
            if _has_only_numbers(tab):
                raise RecordError(Flaw.NO_ANNOUNCEMENT_COLUMN)
    if hidden := [tab.name for tab in tabs if tab.is_hidden]:
        raise RecordError(Flaw.TABS_HIDDEN, text=", ".join(hidden))
    with located(tab=tabs[0].name or None):
        raise RecordError(Flaw.NO_HEADER)


def _strips(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    header = next(filter(is_header, rows), Row(0, []))
    announcements = headed(header, Role.ANNOUNCEMENT)
    alike = [c for c in announcements if header.at(c) == header.at(announcements[0])]
    if len(alike) < 2 or alike[1] - alike[0] <= len(SEATS):
        yield rows
        return
    margin = alike[0] - next(column for column, cell in enumerate(header.cells) if cell)
    for left, right in pairwise([0, *(column - margin for column in alike[1:]), None]):
        yield [Row(n, part) for n, cells in rows if any(part := cells[left:right])]


def _stacked(tab: Tab, rows: Sequence[Row]) -> Iterator[Table]:
    starts = list(_headers(rows)) or list(_unknown_headers(rows))
    titles = rows[: starts[0]] if starts else ()
    for start, end in pairwise([*starts, len(rows)]):
        header, stop = rows[start], end
        while start + 1 < stop < len(rows) and _is_title(rows[stop - 1]):
            stop -= 1
        body = [row for row in rows[start + 1 : stop] if row.cells != header.cells]
        if body or is_header(header):
            yield Table(tab, titles, header, body, find_columns(header, titles, body))
        titles = rows[stop:end]


def _headers(rows: Sequence[Row]) -> Iterator[int]:
    """The header rows, except one that is repeated within a match, as on a new page."""
    header, announcement, deal = Row(0, []), None, None
    for index, row in enumerate(rows):
        if is_announcement(row.at(announcement)) or not is_header(row):
            continue
        following = "".join(below.at(deal) for below in rows[index + 1 : index + 2])
        if row.cells != header.cells or (find_count(following) or 1) == 1:
            header, announcement = row, headed(row, Role.ANNOUNCEMENT)[0]
            deal = next(iter(headed(row, Role.DEAL)), None)
            yield index


def _unknown_headers(rows: Sequence[Row]) -> Iterator[int]:
    """The row of names above the first deal, and its repeats."""
    first = next((index for index, row in enumerate(rows) if looks_like_a_deal(row)), 0)
    named = (row for row in reversed(rows[:first]) if _count_texts(row) >= len(SEATS))
    if header := next((row for row in named if not any(map(find_announcement, row.cells))), None):
        yield from (index for index, row in enumerate(rows) if row.cells == header.cells)


def looks_like_a_deal(row: Row) -> bool:
    return _count_numbers(row) > 1 and any(map(is_announcement, row.cells))


def _is_title(row: Row) -> bool:
    is_remark = any(fold(cell) in BOTS or fold(cell) in ENDED_EARLY for cell in row.cells)
    return _count_numbers(row) < 2 and not is_remark and not any(map(is_announcement, row.cells))


def _count_numbers(row: Row) -> int:
    """An error cell stands for a number."""
    return sum(isinstance(c, ErrorCell) or find_number(c) is not None for c in row.cells)


def _count_texts(row: Row) -> int:
    return sum(map(bool, row.cells)) - _count_numbers(row)


def _has_lost_its_letters(tab: Tab) -> bool:
    """Excel writes a question mark for each letter that its code page lacks."""
    return any(sum("???" in cell for cell in row.cells) >= len(SEATS) for row in tab.rows[:50])


def _has_only_numbers(tab: Tab) -> bool:
    """Whether it keeps tricks or scores, and says nowhere what was trump."""

    def adds_up_somewhere(row: Row) -> bool:
        numbers = [c for c, cell in enumerate(row.cells) if find_number(cell) is not None]
        return any(adds_up(row, numbers[i : i + len(SEATS)]) for i in range(len(numbers) - 2))

    rows = tab.rows[:50]
    return any(map(adds_up_somewhere, rows)) and not any(map(looks_like_a_deal, rows))
