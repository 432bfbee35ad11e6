"""Everything that follows from the lines of a score sheet, typed in or played out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple, Self

from .announcements import Announcement
from .cards import HAND_SIZE, Suit
from .errors import Fault, IllegalError, UnreadableError
from .house import HouseRules, Passes
from .seats import SEATS, BySeat, by_seat, seat_after

TRICKS_IN_DEAL = HAND_SIZE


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


@lru_cache(maxsize=1024)
def _earned_by(scores: BySeat[int], announcer: int) -> tuple[Entitlement, ...]:
    by_target = [seat_after(announcer, steps) for steps in SEATS]
    return tuple(
        Entitlement(by, source, min(scores[by], -scores[source]))
        for by in by_target
        for source in by_target
        if scores[by] > 0 > scores[source]
    )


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
        targets, scores = self.rules.targets_for(announcer, line.announcement), None
        if tricks:
            scores = self.rules.scores_for(announcer, line.announcement, tricks)
            totals = (totals[0] + scores[0], totals[1] + scores[1], totals[2] + scores[2])
        return Row(number, announcer, line.announcement, targets, tricks, scores, totals)

    @cached_property
    def last_played(self) -> Row | None:
        return next((row for row in reversed(self.rows) if row.tricks), None)

    @property
    def deals_played(self) -> int:
        return self.last_played.number if self.last_played else 0

    @property
    def knockout_winner(self) -> int | None:
        row = self.last_played
        return (
            self.rules.knocked_out_by(row.announcement, row.tricks) if row and row.tricks else None
        )

    @property
    def race_is_won(self) -> bool:
        return 0 < self.rules.race_to <= max(self.totals)

    @cached_property
    def finished(self) -> bool:
        is_last = self.deals_played == self.rules.most_deals
        return is_last or self.knockout_winner is not None or self.race_is_won

    @property
    def can_be_decided(self) -> bool:
        """It is over, or all have announced equally often: ended here, it has a winner."""
        return self.finished or (self.deals_played > 0 and self.deals_played % len(SEATS) == 0)

    @property
    def totals(self) -> BySeat[int]:
        return self.last_played.totals if self.last_played else (0, 0, 0)

    @property
    def places(self) -> BySeat[int]:
        winner, totals = self.knockout_winner, self.totals
        ahead_of_all = max(totals) + 1
        return places_for(by_seat(ahead_of_all if s == winner else totals[s] for s in SEATS))

    @property
    def number(self) -> int:
        return self.deals_played + 1

    def announcer_of(self, number: int) -> int:
        return self.rules.announcer_of(self.first_announcer, number)

    @property
    def announcer(self) -> int:
        return self.announcer_of(self.number)

    @property
    def dealer(self) -> int:
        return self.rules.dealer_for(self.announcer)

    @property
    def targets(self) -> BySeat[int]:
        return self.rules.targets_for(self.announcer, self.contract)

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
        return _earned_by(self.last_played.scores, self.announcer)

    @property
    def draws(self) -> tuple[Entitlement, ...]:
        return (
            () if self.contract and self.rules.cancels_draws(self.contract) else self.earned_draws
        )

    @cached_property
    def draws_by_row(self) -> tuple[tuple[Entitlement, ...], ...]:
        """What `draws` was after each line's announcement."""
        draws, scores = [], (0, 0, 0)
        for row in self.rows:
            is_cancelled = self.rules.cancels_draws(row.announcement)
            draws.append(() if is_cancelled else _earned_by(scores, row.announcer))
            scores = row.scores or scores
        return tuple(draws)

    def used(self, seat: int) -> dict[Announcement, int]:
        """The seat's announcements so far, each with the number of its latest deal."""
        return {said: number for (by, said), number in self._said.items() if by == seat}

    @cached_property
    def _said(self) -> dict[tuple[int, Announcement], int]:
        return {(row.announcer, row.announcement): row.number for row in self.rows}

    def remaining(self, seat: int) -> tuple[Announcement, ...]:
        if not self._has_a_deal_to_announce(seat):
            return ()
        used = self.used(seat)
        contracts = tuple(c for c in self.rules.contract_list if self.rules.repeat or c not in used)
        may_pass = self.rules.passes is Passes.UNLIMITED or (
            self.rules.passes is Passes.ONCE and Announcement.PAS not in used
        )
        return (*contracts, Announcement.PAS) if may_pass else contracts

    def _has_a_deal_to_announce(self, seat: int) -> bool:
        first = self.number + bool(self.contract)
        coming = range(first, self.rules.most_deals + 1)[: len(SEATS)]
        return not self.finished and any(self.announcer_of(number) == seat for number in coming)

    def check_between_deals(self) -> None:
        if self.finished:
            raise self._over()
        if self.contract:
            raise IllegalError(Fault.DEAL_UNFINISHED)

    def announce(self, announcement: Announcement) -> Self:
        self._check_announcement(announcement)
        return self._ending_in(self.lines, BARE_LINES[announcement])

    def _check_announcement(self, announcement: Announcement) -> None:
        self.check_between_deals()
        seat = self.announcer
        if announcement not in self.remaining(seat):
            is_pas = announcement is Announcement.PAS
            if is_pas and self.rules.passes is Passes.NONE:
                raise IllegalError(Fault.PAS_NOT_ALLOWED)
            if announcement not in self.rules.announcements:
                raise UnreadableError(Fault.UNKNOWN_ANNOUNCEMENT, announcement=announcement)
            raise IllegalError(
                Fault.PAS_USED if is_pas else Fault.ANNOUNCEMENT_REPEATED,
                seat=seat,
                announcement=announcement,
                number=self.used(seat)[announcement],
            )

    def score(self, tricks: Sequence[int | None]) -> Self:
        """Finish the deal. One of the three counts may be left as `None`."""
        if not self.contract:
            raise self._over() if self.finished else IllegalError(Fault.NOT_ANNOUNCED)
        return self._ending_in(self.lines[:-1], Line(self.contract, complete_tricks(tricks)))

    def _over(self) -> IllegalError:
        return IllegalError(Fault.MATCH_OVER, number=self.deals_played)

    def _ending_in(self, earlier: tuple[Line, ...], line: Line) -> Self:
        """Standings with this last line. They inherit cached values, so no line is read twice."""
        row = self._row_after(self.last_played, line)
        later = type(self)(self.rules, self.first_announcer, (*earlier, line))
        vars(later).update(
            last_played=row if line.tricks else self.last_played,
            _said=self._said | {(row.announcer, row.announcement): row.number},
        )
        return later

    def add(self, line: Line) -> Self:
        announcement, tricks = line
        if tricks is None:
            return self.announce(announcement)
        self._check_announcement(announcement)
        if announcement is Announcement.PAS:
            raise IllegalError(Fault.PAS_WITH_TRICKS)
        return self._ending_in(self.lines, Line(announcement, complete_tricks(tricks)))

    def with_lines(self, lines: Iterable[Line]) -> Self:
        """The same match with other lines, which are not checked."""
        return replace(self, lines=tuple(lines))


def draws_ahead(standings: Standings) -> tuple[Entitlement, ...]:
    """The draws that can still come about: none if every contract that is left cancels them."""
    left = set(standings.remaining(standings.announcer)) - {Announcement.PAS}
    is_certain = not standings.contract and all(map(standings.rules.cancels_draws, left))
    return () if is_certain else standings.draws
