"""Rulings that move tricks: what each one moves, and so which tricks count."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from operator import add, sub
from typing import NamedTuple, Self

from .announcements import Announcement
from .errors import Fault, IllegalError
from .house import HouseRules
from .seats import SEATS, BySeat, by_seat, seat_after
from .standings import Line

MOST_RULINGS = 20


class Foul(StrEnum):
    """In the order in which they are paid: the draws come before the play."""

    KEPT_BACK = "kept-back"
    REVOKE = "revoke"
    AGREED = "agreed"

    @property
    def precedence(self) -> int:
        return list(Foul).index(self)


class Ruling(NamedTuple):
    """Seat `by` is the offender, and `drawer` is the seat from which a card was kept back.

    `moved` is what each seat gains. Until the deal has tricks it is the full penalty.
    """

    foul: Foul
    by: int | None = None
    moved: BySeat[int] = (0, 0, 0)
    drawer: int | None = None

    @property
    def identity(self) -> "Ruling":
        """Equal for two notes of one foul, or of one agreement. Such notes count once."""
        if self.foul is Foul.AGREED:
            return Ruling(self.foul, moved=self.moved)
        return self._replace(moved=(0, 0, 0))

    def reordered(self, order: Sequence[int]) -> Self:
        """For the same people, once they sit as `order` lists their present seats."""
        by, drawer = (None if s is None else order.index(s) for s in (self.by, self.drawer))
        return self._replace(by=by, drawer=drawer, moved=by_seat(self.moved[s] for s in order))


Rulings = tuple[Ruling, ...]

# Every foul that costs tricks, by every seat.
PENALTIES: Rulings = (
    *(Ruling(Foul.REVOKE, by) for by in SEATS),
    *(Ruling(Foul.KEPT_BACK, by, drawer=other) for by in SEATS for other in SEATS if other != by),
)


def move_for(
    ruling: Ruling,
    announcement: Announcement,
    targets: BySeat[int],
    tricks: BySeat[int] | None = None,
) -> BySeat[int]:
    """What this ruling alone moves when the tricks lie so. Without them, the full penalty."""
    offender = ruling.by
    if ruling.foul is Foul.AGREED or offender is None:
        return ruling.moved
    wronged = [seat_after(offender), seat_after(offender, 2)]
    if ruling.foul is Foul.KEPT_BACK:
        wronged = [seat for seat in wronged if seat == ruling.drawer]
    if tricks and announcement is Announcement.MISERE:
        wronged = [seat for seat in wronged if tricks[seat]]
    elif tricks:
        # The sort is stable, so of two who are level the next in playing order comes first.
        wronged = sorted(wronged, key=lambda seat: tricks[seat] - targets[seat])[: tricks[offender]]
    gains = (-len(wronged) if seat == offender else int(seat in wronged) for seat in SEATS)
    return by_seat(announcement.sign * gain for gain in gains)


def apply_rulings(
    line: Line, rulings: Sequence[Ruling], rules: HouseRules, announcer: int
) -> tuple[Line, Rulings]:
    """From a line with its tricks as they lie: the line that counts, and what each ruling moved.

    Fouls of one kind are paid in the order given. Raises if an agreement takes more tricks from
    a seat than it has.
    """
    announcement, tricks = line
    targets, applied = rules.targets_for(announcer, announcement), list(rulings)
    paid = set()
    for index, ruling in sorted(enumerate(rulings), key=lambda each: each[1].foul.precedence):
        is_repeat = ruling.identity in paid and ruling.foul is not Foul.AGREED
        moved = (0, 0, 0) if is_repeat else move_for(ruling, announcement, targets, tricks)
        paid.add(ruling.identity)
        applied[index] = ruling._replace(moved=moved)
        if tricks:
            tricks = by_seat(map(add, tricks, moved))
            if min(tricks) < 0:
                raise IllegalError(Fault.RULING_TAKES_TOO_MANY, seat=tricks.index(min(tricks)))
    counted = Line(announcement, tricks)
    check_rulings(counted, applied)
    return counted, tuple(applied)


def before_rulings(line: Line, rulings: Iterable[Ruling]) -> Line:
    """From the line that counts: the line with its tricks as they lay."""
    announcement, tricks = line
    for ruling in rulings:
        tricks = tricks and by_seat(map(sub, tricks, ruling.moved))
    return Line(announcement, tricks)


def check_rulings(line: Line, rulings: Sequence[Ruling]) -> None:
    """Raise unless these rulings can have led to this line."""
    if len(rulings) > MOST_RULINGS:
        raise IllegalError(Fault.TOO_MANY_RULINGS, limit=MOST_RULINGS)
    for ruling in rulings:
        if total := sum(ruling.moved):
            raise IllegalError(Fault.RULING_SUM, total=total)
    tricks = before_rulings(line, rulings).tricks
    if tricks and min(tricks) < 0:
        raise IllegalError(Fault.RULING_RANGE, seat=tricks.index(min(tricks)))
