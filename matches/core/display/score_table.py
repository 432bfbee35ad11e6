"""The sheet itself: a row for each announcement, and the totals."""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from matches.records import Remark
from matches.rules import Announcement, Standings
from matches.rules.standings import Row
from matches.wording.names import short_names

# From an entry's position and row to the address that it leads to, or "" for none.
RowLink = Callable[[int, Row], str]


class Cell(NamedTuple):
    score: int
    tricks: int
    total: int


class TableRow(NamedTuple):
    position: int
    number: int
    announcer: str
    announcement: Announcement
    # Empty for a pas, and for a deal that is being played.
    cells: list[Cell]
    remark: Remark
    url: str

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
) -> ScoreTable:
    """`remarks` runs parallel to the standings' lines, and may be shorter or longer."""
    names = short_names(names)
    margins = chain(remarks, repeat(Remark()))
    rows = [
        TableRow(
            position=position,
            number=row.number,
            announcer=names[row.announcer],
            announcement=row.announcement,
            cells=list(map(Cell, row.scores or (), row.tricks or (), row.totals)),
            remark=remark,
            url=link(position, row) if link else "",
        )
        for position, (row, remark) in enumerate(zip(standings.rows, margins, strict=False))
    ]
    return ScoreTable(names, rows, standings.totals)
