"""The sheet itself: a row for each announcement, and the totals."""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from matches.records import Remark
from matches.rules import Announcement, Line, Standings
from matches.rules.rulings import Rulings, before_rulings
from matches.rules.standings import Row
from matches.wording.names import short_names
from matches.wording.rulings import describe_ruling, describe_rulings

# From an entry's position and row to the address that it leads to, or "" for none.
RowLink = Callable[[int, Row], str]


class Cell(NamedTuple):
    score: int
    tricks: int
    total: int
    # The tricks as they lay, before any ruling moved them.
    taken: int


class TableRow(NamedTuple):
    position: int
    number: int
    announcer: str
    announcement: Announcement
    # Empty for a pas, and for a deal that is being played.
    cells: list[Cell]
    remark: Remark
    url: str
    rulings: list[str]

    @property
    def corrected(self) -> bool:
        return self.remark.added or self.remark.was is not None


class ScoreTable(NamedTuple):
    names: Sequence[str]
    rows: list[TableRow]
    totals: Sequence[int]

    @property
    def has_links(self) -> bool:
        return any(row.url for row in self.rows)


def score_table(
    standings: Standings,
    names: Sequence[str],
    remarks: Sequence[Remark] = (),
    link: RowLink | None = None,
    rulings: Sequence[Rulings] = (),
) -> ScoreTable:
    """`remarks` and `rulings` run parallel to the lines, and may be shorter or longer."""
    names = short_names(names)
    margins = chain(remarks, repeat(Remark())), chain(rulings, repeat(()))
    rows = [
        TableRow(
            position=position,
            number=row.number,
            announcer=names[row.announcer],
            announcement=row.announcement,
            cells=_cells(row, noted),
            remark=remark,
            url=link(position, row) if link else "",
            rulings=_margin(row, noted, names),
        )
        for position, (row, remark, noted) in enumerate(zip(standings.rows, *margins, strict=False))
    ]
    return ScoreTable(names, rows, standings.totals)


def _cells(row: Row, rulings: Rulings) -> list[Cell]:
    taken = before_rulings(Line(row.announcement, row.tricks), rulings).tricks
    return list(map(Cell, row.scores or (), row.tricks or (), row.totals, taken or ()))


def _margin(row: Row, rulings: Rulings, names: Sequence[str]) -> list[str]:
    if row.tricks:
        return describe_rulings(rulings, names)
    return [describe_ruling(each, names) for each in rulings]
