"""A step: one announcement, ruling or result to enter, with the deal as its sender saw it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from matches.rules import Announcement, Line, Standings
from matches.rules.rulings import PENALTIES, Foul, Ruling, Rulings, before_rulings
from matches.rules.seats import by_seat
from matches.rules.standings import TRICKS_IN_DEAL


def line_key(line: Line | None, seat_ids: Sequence[int]) -> str:
    """Names a deal's line in a form, whatever the seating order: `hearts 4:9 5:4 6:3`."""
    if line is None:
        return ""
    tricks = sorted(zip(seat_ids, line.tricks or (), strict=False))
    return " ".join([line.announcement, *(f"{seat}:{count}" for seat, count in tricks)])


def ruling_key(ruling: Ruling, seat_ids: Sequence[int]) -> str:
    """Names a ruling in a form: `revoke:6`, `kept-back:6:4` or `agreed:4=1:5=0:6=-1`."""
    if ruling.foul is Foul.AGREED:
        parts = [
            f"{seat}={gain}" for seat, gain in sorted(zip(seat_ids, ruling.moved, strict=True))
        ]
    else:
        parts = [str(seat_ids[seat]) for seat in (ruling.by, ruling.drawer) if seat is not None]
    return ":".join([ruling.foul, *parts])


def rulings_key(rulings: Rulings, seat_ids: Sequence[int]) -> str:
    return " ".join(ruling_key(each, seat_ids) for each in rulings)


def parse_ruling_key(key: str, seat_ids: Sequence[int]) -> Ruling | None:
    """`None` unless it is the key of a ruling among these seats."""
    gains = dict(re.findall(r"([0-9]+)=(-?[0-9]{1,2})\b", key))
    moved = by_seat(int(gains.get(str(seat), 0)) for seat in seat_ids)
    agreed = [Ruling(Foul.AGREED, moved=moved)] if max(map(abs, moved)) <= TRICKS_IN_DEAL else []
    return next((r for r in (*PENALTIES, *agreed) if ruling_key(r, seat_ids) == key), None)


def without_rulings(standings: Standings, rulings: Sequence[Rulings]) -> Standings:
    """The sheet with its tricks as they lay, which is how forms name them. Its totals are void."""
    if not any(rulings):
        return standings
    return standings.with_lines(map(before_rulings, standings.lines, rulings))


class Step(NamedTuple):
    """A pas, a contract with or without its tricks, or a `ruling` on that contract.

    The tricks are as they lie, in the order of `seat_ids`.

    `seen` is the key of the contract that the sender saw in this deal, and `passes` the number
    of pas. So a step that has waited on a phone can replace nothing that was saved meanwhile.
    """

    number: int
    line: Line
    seat_ids: tuple[int, ...]
    seen: str = ""
    passes: int | None = None
    ruling: Ruling | None = None

    @property
    def tricks_by_seat(self) -> list[tuple[int, int]]:
        return list(zip(self.seat_ids, self.line.tricks or (), strict=False))

    @property
    def ruling_key(self) -> str:
        return ruling_key(self.ruling, self.seat_ids) if self.ruling else ""

    def is_already_saved(self, saved: Line | None, passes: int, rulings: Rulings = ()) -> bool:
        """Whether a deal with the line `saved`, so many pas and these rulings has this step."""
        if self.ruling:
            return any(each.identity == self.ruling.identity for each in rulings)
        announcement, tricks = self.line
        if announcement is Announcement.PAS:
            return tricks is None and passes > (self.passes or 0)
        return saved is not None and self.line in (saved, Line(saved.announcement))

    def fits(self, saved: Line | None) -> bool:
        """Whether it may be saved: it adds the awaited tricks, or `saved` is what was seen."""
        awaited = saved == Line(self.line.announcement)
        return awaited or self.seen == line_key(saved, self.seat_ids)

    def repeats(self, other: "Step | None") -> bool:
        if other is None or (self.number, self.line) != (other.number, other.line):
            return False
        if self.ruling_key != other.ruling_key:
            return False
        return self.line.announcement is not Announcement.PAS or (self.passes or 0) == other.passes


def last_step(standings: Standings, seat_ids: Sequence[int], rulings: Rulings) -> Step | None:
    """What an undo would take back: the tricks, else the latest of the last line's `rulings`."""
    if not standings.rows:
        return None
    number = standings.rows[-1].number
    before = sum(row.number == number for row in standings.rows) - 1
    line = before_rulings(standings.lines[-1], rulings)
    ruling = rulings[-1] if rulings and not line.tricks else None
    return Step(number, line, tuple(seat_ids), passes=before, ruling=ruling)
