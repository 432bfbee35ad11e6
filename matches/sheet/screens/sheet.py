"""What the score sheet's screens show."""

import json
import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import get_language

from matches.core.access.permissions import member_for
from matches.core.display.score_table import ScoreTable, TableRow, score_table
from matches.core.display.standings import (
    Option,
    Placing,
    announcement_options,
    placings,
    remaining_by_player,
)
from matches.models import Access, Deal, Link, Match, Role, Seat
from matches.rules import Announcement, Standings, Targets
from matches.rules.corrections import passes_in, possible_scores, without_open_deal
from matches.rules.rulings import Rulings
from matches.rules.seats import SEATS, seat_after
from matches.rules.standings import TRICKS_IN_DEAL, Row, draws_ahead
from matches.sheet.steps import Step, last_step, rulings_key, without_rulings
from matches.wording.draws import describe_draws
from matches.wording.games import describe_ending
from matches.wording.names import short_names
from matches.wording.rulings import describe_ruling

from .outcomes import (
    contracts_by_scoring,
    draw_sentences,
    draws_table,
    knockout_counts,
    ruling_table,
)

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
    # The seats' ids from the announcer on, and the targets unless they are the usual ones.
    targets: str
    # The targets are ceilings.
    is_misere: bool
    counts: range = range(TRICKS_IN_DEAL + 1)

    @property
    def short_names(self) -> list[str]:
        return [player.short_name for player in self.players]


class FutureTurns(NamedTuple):
    """The screens for one seat's coming deals: one for misère, and one for all other contracts."""

    seat: int
    turn: Turn
    misere: Turn | None


class Outcomes(NamedTuple):
    """What any result of these contracts leads to."""

    contracts: list[Announcement]
    draws: str
    knockouts: list[int]


class OpenRuling(NamedTuple):
    """A ruling on the running deal. `table` is its `ruling_table`, as JSON."""

    text: str
    table: str


def turn_of(
    standings: Standings,
    seats: Sequence[Seat],
    announcer: int,
    contract: Announcement | None = None,
    typed: Sequence[Any] = _NOT_TYPED,
) -> Turn:
    """`typed` holds the tricks that a refused form had, by seat."""
    rules, labels = standings.rules, short_names([seat.name for seat in seats])
    players = [
        Player(
            seat,
            labels[seat.index],
            target,
            announces=seat.index == announcer,
            deals=seat.index == rules.dealer_for(announcer),
            scores=possible_scores(target, contract),
            typed=count,
        )
        for seat, target, count in zip(
            seats, rules.targets_for(announcer, contract), typed, strict=True
        )
    ]
    numbers = [n for n in range(1, rules.most_deals + 1) if standings.announcer_of(n) == announcer]
    targets = [str(seats[seat_after(announcer, steps)].pk) for steps in SEATS]
    if rules.targets is not Targets.EIGHT:
        targets.append(rules.targets)
    return Turn(
        seats[announcer].name,
        numbers,
        players,
        announcement_options(standings, announcer),
        " ".join(targets),
        is_misere=contract is Announcement.MISERE,
    )


class Sheet:
    """A match as one reader sees it."""

    announcements = tuple(Announcement)
    is_blank = False

    def __init__(self, access: Access, typed: Sequence[Any] = _NOT_TYPED) -> None:
        self.access, self.match = access, access.match
        self.keeps = access.role == Role.KEEP
        self.standings = self.match.load_standings()
        self.seats = list(self.match.seats.all())
        self.names = [seat.name for seat in self.seats]
        self.seat_ids = tuple(seat.pk for seat in self.seats)
        self.rules, announcer = self.standings.rules, self.standings.announcer
        self.turn = turn_of(self.standings, self.seats, announcer, self.standings.contract, typed)

    @cached_property
    def entries(self) -> list[Deal]:
        return list(self.match.deals.prefetch_related("ruling_rows"))

    @cached_property
    def rulings(self) -> list[Rulings]:
        """For each line."""
        noted = {entry.position: entry.rulings for entry in self.entries}
        return [noted.get(position, ()) for position in range(len(self.standings.lines))]

    @cached_property
    def rulings_by_deal(self) -> dict[int, Rulings]:
        rows = zip(self.standings.rows, self.rulings, strict=True)
        return {row.number: rulings for row, rulings in rows if rulings}

    @cached_property
    def as_they_lay(self) -> Standings:
        return without_rulings(self.standings, self.rulings)

    @property
    def open_rulings(self) -> list[OpenRuling]:
        if not (contract := self.standings.contract):
            return []
        targets, names = self.standings.targets, short_names(self.names)
        return [
            OpenRuling(
                describe_ruling(each, names),
                json.dumps(ruling_table(each, contract, targets, self.seat_ids)),
            )
            for each in self.rulings[-1]
        ]

    @property
    def open_rulings_key(self) -> str:
        return rulings_key(self.rulings[-1], self.seat_ids) if self.standings.contract else ""

    @property
    def ruled_row(self) -> TableRow | None:
        """The latest line, if it has rulings."""
        return self.table.rows[0] if self.rulings and self.rulings[-1] else None

    @property
    def has_misere(self) -> bool:
        return Announcement.MISERE in self.rules.contract_list

    @property
    def turns(self) -> list[FutureTurns]:
        """Each seat's coming screens, for offline use, where an undo may free an announcement."""
        standings, seats = without_open_deal(self.standings), self.seats
        return [
            FutureTurns(
                seat,
                turn_of(standings, seats, seat),
                turn_of(standings, seats, seat, Announcement.MISERE) if self.has_misere else None,
            )
            for seat in SEATS
        ]

    @property
    def outcomes(self) -> list[Outcomes]:
        rules = self.rules
        return [
            Outcomes(kind, draws_table(rules, kind[0]), knockout_counts(rules, kind[0]))
            for kind in contracts_by_scoring(rules)
        ]

    @property
    def draw_sentences(self) -> list[str]:
        return draw_sentences(self.rules)

    @property
    def cancelling(self) -> list[Announcement]:
        """The contracts that cancel a deal's draws."""
        return list(filter(self.rules.cancels_draws, self.rules.contract_list))

    @cached_property
    def draws(self) -> list[str]:
        """What the last deal earned, whether or not the contract has cancelled it."""
        return describe_draws(self.standings.earned_draws, self.names)

    @property
    def draws_cancelled(self) -> bool:
        return bool(self.draws) and not draws_ahead(self.standings)

    @property
    def may_cancel_draws(self) -> bool:
        left = self.standings.remaining(self.standings.announcer)
        return any(map(self.rules.cancels_draws, left))

    @property
    def ending(self) -> str:
        return describe_ending(self.standings, self.names)

    @property
    def setup_key(self) -> int:
        """Changes with anything that the referee's dialog is rendered from."""
        setup = (self.names, self.seat_ids, self.rules, self.keeps, get_language())
        return zlib.crc32(ascii(setup).encode())

    @property
    def current_announcer(self) -> int:
        """Of the running or the next deal; of the last one once the match is over."""
        last = self.standings.last_played
        return last.announcer if last and self.match.is_over else self.standings.announcer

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
        return last_step(self.standings, self.seat_ids, self.rulings[-1] if self.rulings else ())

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
        match = self.match
        if not self.keeps or self.standings.deals_played or match.is_over or self.is_via_group:
            return None
        return match.links.filter(role=Role.KEEP).first()

    @property
    def is_via_group(self) -> bool:
        """The reader has it through a group, whose links and evenings stand in for its own."""
        return self.access.via_group or bool(self.evening_url)

    @cached_property
    def evening_url(self) -> str:
        evening_id = self.match.evening_id
        if evening_id is None or not (self.access.is_guest or member_for(self.access)):
            return ""
        return reverse("evenings:page", args=[evening_id])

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
        table = score_table(self.standings, self.names, remarks, link, self.rulings)
        return table._replace(rows=table.rows[::-1])

    def _correction_url(self, position: int, row: Row) -> str:
        return reverse("sheet:correct", args=[self.match.pk, row.number])
