"""A step: one announcement or result to enter, with the state of the deal that its sender saw."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.rules import Announcement, Line, Standings


def line_key(line: Line | None, seat_ids: Sequence[int]) -> str:
    """Names a deal's line in a form, whatever the seating order: `hearts 4:9 5:4 6:3`."""
    if line is None:
        return ""
    tricks = sorted(zip(seat_ids, line.tricks or (), strict=False))
    return " ".join([line.announcement, *(f"{seat}:{count}" for seat, count in tricks)])


class Step(NamedTuple):
    """A pas, or a contract with or without its tricks, which are in the order of `seat_ids`.

    `seen` is the key of the contract that the sender saw in this deal, and `passes` the number
    of pas. So a step that has waited on a phone can replace nothing that was saved meanwhile.
    """

    number: int
    line: Line
    seat_ids: tuple[int, ...]
    seen: str = ""
    passes: int | None = None

    @property
    def tricks_by_seat(self) -> list[tuple[int, int]]:
        return list(zip(self.seat_ids, self.line.tricks or (), strict=False))

    def is_already_saved(self, saved: Line | None, passes: int) -> bool:
        """Whether a deal with the line `saved` and so many pas already contains this step."""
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
        return self.line.announcement is not Announcement.PAS or (self.passes or 0) == other.passes


def last_step(standings: Standings, seat_ids: Sequence[int]) -> Step | None:
    """What an undo would take back."""
    if not standings.rows:
        return None
    number = standings.rows[-1].number
    before = sum(row.number == number for row in standings.rows) - 1
    return Step(number, standings.lines[-1], tuple(seat_ids), passes=before)
