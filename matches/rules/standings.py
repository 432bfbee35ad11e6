"""Everything that follows from the lines of a score sheet, typed in or played out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from .announcements import CONTRACTS, Announcement
from .cards import HAND_SIZE, Suit
from .errors import Fault, IllegalError, UnreadableError
from .house import HouseRules, Passes
from .seats import SEATS, BySeat, by_seat, seat_after

TARGETS = (8, 5, 3)
TRICKS_IN_DEAL = HAND_SIZE
DEALS_IN_MATCH = len(CONTRACTS) * len(SEATS)

_TARGETS_BY_ANNOUNCER = [by_seat(TARGETS[seat - first] for seat in SEATS) for first in SEATS]


class Line(NamedTuple):
    """One announcement. A pas never has tricks; a contract has none while it is being played."""

    announcement: Announcement
    tricks: BySeat[int] | None = None


# Shared, because a file may hold millions of passes.
BARE_LINES = {announcement: Line(announcement) for announcement in Announcement}


class Row(NamedTuple):
    """A line in its place on the sheet. A pas shares its number with the deal that follows."""

    number: int
    announcer: int
    announcement: Announcement
    targets: BySeat[int]
    tricks: BySeat[int] | None
    scores: BySeat[int] | None
    totals: BySeat[int]


class Entitlement(NamedTuple):
    """Seat `by` may draw up to `cards` cards from seat `source`."""

    by: int
    source: int
    cards: int


def draw_lot(rng: Random) -> int:
    """The seat that announces first."""
    return rng.choice(SEATS)


def targets_for(announcer: int) -> BySeat[int]:
    return _TARGETS_BY_ANNOUNCER[announcer]


def dealer_for(announcer: int) -> int:
    return seat_after(announcer, 2)


def places_for(totals: BySeat[int]) -> BySeat[int]:
    return by_seat(1 + sum(other > total for other in totals) for total in totals)


def complete_tricks(tricks: Sequence[int | None]) -> BySeat[int]:
    """Work out the one count that is missing, if any, and check all three."""
    known = [count for count in tricks if count is not None]
    if len(known) < len(SEATS) - 1 or any(not 0 <= count <= TRICKS_IN_DEAL for count in known):
        raise IllegalError(Fault.TRICKS_RANGE)
    rest = TRICKS_IN_DEAL - sum(known)
    if rest < 0 or (rest and len(known) == len(SEATS)):
        raise IllegalError(Fault.TRICKS_SUM, total=sum(known))
    return by_seat(rest if count is None else count for count in tricks)


@dataclass(frozen=True)
class Standings:
    """A match without its cards. The constructor trusts `lines`; the methods judge new ones.

    "The deal" below is the unfinished one, or else the next.
    """

    rules: HouseRules = field(default_factory=HouseRules)
    first_announcer: int = 0
    lines: tuple[Line, ...] = ()

    def __post_init__(self) -> None:
        if self.first_announcer not in SEATS:
            raise UnreadableError(Fault.UNKNOWN_SEAT, text=str(self.first_announcer))

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        rows: list[Row] = []
        last_played = None
        for line in self.lines:
            rows.append(self._row_after(last_played, line))
            if line.tricks:
                last_played = rows[-1]
        return tuple(rows)

    def _row_after(self, last_played: Row | None, line: Line) -> Row:
        number = last_played.number + 1 if last_played else 1
        totals = last_played.totals if last_played else (0, 0, 0)
        announcer, tricks = self.announcer_of(number), line.tricks
        targets, scores = targets_for(announcer), None
        if tricks:
            scores = (tricks[0] - targets[0], tricks[1] - targets[1], tricks[2] - targets[2])
            totals = (totals[0] + scores[0], totals[1] + scores[1], totals[2] + scores[2])
        return Row(number, announcer, line.announcement, targets, tricks, scores, totals)

    @cached_property
    def last_played(self) -> Row | None:
        return next((row for row in reversed(self.rows) if row.tricks), None)

    @property
    def deals_played(self) -> int:
        return self.last_played.number if self.last_played else 0

    @property
    def finished(self) -> bool:
        return self.deals_played == DEALS_IN_MATCH

    @property
    def can_be_decided(self) -> bool:
        """All have announced equally often, so a match that ended here has a winner."""
        return self.deals_played > 0 and self.deals_played % len(SEATS) == 0

    @property
    def totals(self) -> BySeat[int]:
        return self.last_played.totals if self.last_played else (0, 0, 0)

    @property
    def places(self) -> BySeat[int]:
        return places_for(self.totals)

    @property
    def number(self) -> int:
        return self.deals_played + 1

    def announcer_of(self, number: int) -> int:
        return seat_after(self.first_announcer, number - 1)

    @property
    def announcer(self) -> int:
        return self.announcer_of(self.number)

    @property
    def dealer(self) -> int:
        return dealer_for(self.announcer)

    @property
    def targets(self) -> BySeat[int]:
        return targets_for(self.announcer)

    @property
    def contract(self) -> Announcement | None:
        """The announcement that is waiting for its tricks."""
        if not self.lines:
            return None
        announcement, tricks = self.lines[-1]
        return None if tricks or announcement is Announcement.PAS else announcement

    @property
    def trump(self) -> Suit | None:
        return self.contract.trump if self.contract else None

    @cached_property
    def earned_draws(self) -> tuple[Entitlement, ...]:
        """What the last played deal earned, in drawing order, whatever is announced."""
        if self.finished or not self.last_played or not self.last_played.scores:
            return ()
        scores = self.last_played.scores
        by_target = [seat_after(self.announcer, steps) for steps in SEATS]
        return tuple(
            Entitlement(by, source, min(scores[by], -scores[source]))
            for by in by_target
            for source in by_target
            if scores[by] > 0 > scores[source]
        )

    @property
    def draws(self) -> tuple[Entitlement, ...]:
        return () if self.contract is Announcement.NO_TRUMP else self.earned_draws

    def used(self, seat: int) -> dict[Announcement, int]:
        """The seat's announcements so far, each with the number of its deal."""
        return {said: number for (by, said), number in self._said.items() if by == seat}

    @cached_property
    def _said(self) -> dict[tuple[int, Announcement], int]:
        return {(row.announcer, row.announcement): row.number for row in self.rows}

    def remaining(self, seat: int) -> tuple[Announcement, ...]:
        used = self.used(seat)
        contracts = tuple(contract for contract in CONTRACTS if contract not in used)
        may_pass = self.rules.passes is Passes.UNLIMITED or (
            self.rules.passes is Passes.ONCE and Announcement.PAS not in used
        )
        return (*contracts, Announcement.PAS) if contracts and may_pass else contracts

    def check_between_deals(self) -> None:
        if self.finished:
            raise IllegalError(Fault.MATCH_OVER)
        if self.contract:
            raise IllegalError(Fault.DEAL_UNFINISHED)

    def announce(self, announcement: Announcement) -> Self:
        self.check_between_deals()
        seat = self.announcer
        if announcement not in self.remaining(seat):
            is_pas = announcement is Announcement.PAS
            if is_pas and self.rules.passes is Passes.NONE:
                raise IllegalError(Fault.PAS_NOT_ALLOWED)
            raise IllegalError(
                Fault.PAS_USED if is_pas else Fault.ANNOUNCEMENT_REPEATED,
                seat=seat,
                announcement=announcement,
                number=self.used(seat)[announcement],
            )
        return self._ending_in(self.lines, BARE_LINES[announcement])

    def score(self, tricks: Sequence[int | None]) -> Self:
        """Finish the deal. One of the three counts may be left as `None`."""
        if not self.contract:
            raise IllegalError(Fault.MATCH_OVER if self.finished else Fault.NOT_ANNOUNCED)
        return self._ending_in(self.lines[:-1], Line(self.contract, complete_tricks(tricks)))

    def _ending_in(self, earlier: tuple[Line, ...], line: Line) -> Self:
        """Hands on what judging the next line needs, so that no line is read a second time."""
        row = self._row_after(self.last_played, line)
        later = replace(self, lines=(*earlier, line))
        vars(later).update(
            last_played=row if line.tricks else self.last_played,
            _said=self._said | {(row.announcer, row.announcement): row.number},
        )
        return later

    def add(self, line: Line) -> Self:
        announced = self.announce(line.announcement)
        if line.tricks is None:
            return announced
        if line.announcement is Announcement.PAS:
            raise IllegalError(Fault.PAS_WITH_TRICKS)
        return announced.score(line.tricks)

    def with_lines(self, lines: Iterable[Line]) -> Self:
        """The same match with other lines, taken on trust."""
        return replace(self, lines=tuple(lines))


def draws_ahead(standings: Standings) -> tuple[Entitlement, ...]:
    """The draws that can still come about: none if the announcer has only no trump left."""
    left = standings.remaining(standings.announcer)
    return standings.draws if standings.contract or any(each.trump for each in left) else ()
