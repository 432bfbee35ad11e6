"""What the score sheet's screens show."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.urls import reverse

from matches.core.score_table import ScoreTable, score_table
from matches.core.standings import (
    Option,
    Placing,
    announcement_options,
    placings,
    remaining_by_player,
)
from matches.models import Access, Deal, Link, Match, Role, Seat
from matches.rules import Announcement, Standings
from matches.rules.corrections import passes_in, possible_scores, without_open_deal
from matches.rules.seats import SEATS
from matches.rules.standings import TRICKS_IN_DEAL, Row, draws_ahead
from matches.sheet.steps import Step, last_step
from matches.wording.draws import describe_draws
from matches.wording.names import short_names

_NOT_TYPED = (None, None, None)


class Player(NamedTuple):
    seat: Seat
    short_name: str
    target: int
    announces: bool
    deals: bool
    # The score for each number of tricks, so that scripts need only look it up.
    scores: list[int]
    typed: Any


class Turn(NamedTuple):
    """The table as it stands whenever one seat announces, which is in the deals `numbers`."""

    announcer: str
    numbers: list[int]
    players: list[Player]
    options: list[Option]
    counts: range = range(TRICKS_IN_DEAL + 1)

    @property
    def targets(self) -> str:
        """The seats' ids, from the highest target down."""
        by_target = sorted(self.players, key=lambda player: -player.target)
        return " ".join(str(player.seat.pk) for player in by_target)


def turn_of(
    standings: Standings, seats: Sequence[Seat], announcer: int, typed: Sequence[Any] = _NOT_TYPED
) -> Turn:
    """`typed` holds the tricks that a refused form had, by seat."""
    labels = short_names([seat.name for seat in seats])
    players = [
        Player(
            seat,
            labels[seat.index],
            target,
            announces=seat.index == announcer,
            deals=seat.index == standings.rules.dealer_for(announcer),
            scores=list(possible_scores(target)),
            typed=count,
        )
        for seat, target, count in zip(
            seats, standings.rules.targets_for(announcer), typed, strict=True
        )
    ]
    numbers = [
        n
        for n in range(1, standings.rules.most_deals + 1)
        if standings.announcer_of(n) == announcer
    ]
    return Turn(seats[announcer].name, numbers, players, announcement_options(standings, announcer))


class Sheet:
    """A match as one reader sees it."""

    announcements = tuple(Announcement)

    def __init__(self, access: Access, typed: Sequence[Any] = _NOT_TYPED) -> None:
        self.match = access.match
        self.keeps = access.role == Role.KEEP
        self.standings = self.match.load_standings()
        self.seats = list(self.match.seats.all())
        self.names = [seat.name for seat in self.seats]
        self.seat_ids = tuple(seat.pk for seat in self.seats)
        self.turn = turn_of(self.standings, self.seats, self.standings.announcer, typed)

    @cached_property
    def entries(self) -> list[Deal]:
        return list(self.match.deals.all())

    @property
    def turns(self) -> list[Turn]:
        """For going on without a connection, where a misdeal may free the last announcement."""
        standings = without_open_deal(self.standings)
        return [turn_of(standings, self.seats, seat) for seat in SEATS]

    @cached_property
    def draws(self) -> list[str]:
        """What the last deal earned, whether or not no trump has cancelled it."""
        return describe_draws(self.standings.earned_draws, self.names)

    @property
    def draws_cancelled(self) -> bool:
        return bool(self.draws) and not draws_ahead(self.standings)

    @property
    def may_cancel_draws(self) -> bool:
        return Announcement.NO_TRUMP in self.standings.remaining(self.standings.announcer)

    @property
    def dealer(self) -> str:
        return self.names[self.standings.dealer]

    @property
    def just_passed(self) -> bool:
        lines = self.standings.lines
        return bool(lines) and lines[-1].announcement is Announcement.PAS

    @property
    def passes(self) -> int:
        return passes_in(self.standings, self.standings.number)

    @property
    def last_step(self) -> Step | None:
        return last_step(self.standings, self.seat_ids)

    @property
    def last_note(self) -> str:
        return self.entries[-1].note if self.entries else ""

    @property
    def winners(self) -> list[str]:
        names = short_names(self.names)
        return [names[seat.index] for seat in self.seats if seat.place == 1]

    @property
    def ended_early(self) -> bool:
        return self.match.status == Match.Status.ENDED_EARLY

    @property
    def can_undo(self) -> bool:
        return bool(self.entries) and not self.entries[-1].cards and not self.ended_early

    @cached_property
    def invitation(self) -> Link | None:
        """The link that is offered until the first deal has been scored."""
        if not self.keeps or self.standings.deals_played or self.match.is_over:
            return None
        return self.match.links.filter(role=Role.KEEP).first()

    @property
    def remaining(self) -> list[tuple[str, list[Option]]]:
        return remaining_by_player(self.standings, self.names)

    @property
    def placings(self) -> list[Placing]:
        return placings(self.standings, self.names)

    @property
    def table(self) -> ScoreTable:
        """The latest line comes first."""
        remarks = [entry.remark for entry in self.entries]
        link = self._correction_url if self.keeps else None
        table = score_table(self.standings, self.names, remarks, link)
        return table._replace(rows=table.rows[::-1])

    def _correction_url(self, position: int, row: Row) -> str:
        return reverse("sheet:correct", args=[self.match.pk, row.number])
