"""Everything that the table's templates are given."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import NamedTuple, Self

from matches.core.standings import Option, Placing, announcement_options, placings
from matches.models import Access, Match, Seat
from matches.rules import Announcement, Card, Phase, SeatView, Standings
from matches.rules.claim import can_claim
from matches.rules.seats import SEATS, seat_after
from matches.rules.standings import draws_ahead
from matches.rules.tricks import Obligation, Trick, obligations
from matches.table.actions.seating import time_until_away
from matches.table.state import Table, load_earlier_deal
from matches.wording.draws import describe_draws
from matches.wording.table import GUIDANCE, prompt

from .cues import Cue, Cursor, cues_since
from .draws import DrawLine, Source, draw_lines, draw_sources
from .hand import Slot, dealt_rows, hand_rows

# By steps from the reader: play goes counter-clockwise, so the next player is on the right.
PLACES = ("near", "right", "left")


class Chair(NamedTuple):
    seat: Seat
    place: str
    is_you: bool
    on_turn: bool
    won: int
    target: int
    total: int
    score: int


class LaidCard(NamedTuple):
    chair: Chair
    card: Card | None
    wins: bool


@dataclass(frozen=True)
class Screen:
    """One reader's table. `standings` includes the shown deal's result, once it has one."""

    match: Match
    seats: tuple[Seat, ...]
    position: int
    view: SeatView
    standings: Standings
    is_final: bool
    alone_with_bots: bool
    bot_is_due: bool
    # The next deal waits for this reader, who is still at the last one's result.
    holds_others_up: bool
    notebook_id: int
    seen: Cursor | None

    @classmethod
    def of(cls, table: Table, access: Access, seen: Cursor | None = None) -> Self:
        """Shows the last result until this reader has tapped on, whatever the others do."""
        position, deal, now = table.position, table.deal, table.deal.outcome
        result_waits = now.last_played is not None and access.results_seen < now.deals_played
        if result_waits:
            position = now.rows.index(now.last_played)
            deal = load_earlier_deal(table, position)
        alone = table.is_alone_with_bots(access.seat)
        is_due = access.seat is not None and table.deal.turn == access.seat
        return cls(
            match=table.match,
            seats=table.seats,
            position=position,
            view=deal.view(access.seat),
            standings=deal.outcome,
            is_final=now.finished and not result_waits,
            alone_with_bots=alone,
            bot_is_due=table.bot_is_due and access.seat is not None,
            holds_others_up=result_waits and is_due and not alone,
            notebook_id=access.notebook_id,
            seen=seen,
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def stage(self) -> str:
        """Names the template that fills the middle of the table."""
        if self.is_final:
            return "final"
        if self.view.phase is Phase.OVER:
            return "result"
        return self.view.phase.value if self.view.on_turn else "play"

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.position, len(self.view.events))

    @property
    def sheet_state(self) -> str:
        """Changes whenever the score sheet does."""
        return f"{len(self.standings.lines)}.{self.standings.deals_played}"

    @property
    def traits(self) -> str:
        """What the page's scripts need to know about the reader."""
        traits = {
            "on-turn": self.view.on_turn,
            "awaited": self.holds_others_up or (self.view.on_turn and not self.alone_with_bots),
            "watching": self.view.seat is None,
            "alone": self.alone_with_bots,
            "over": self.match.is_over,
            "can-take-back": self.can_take_back,
        }
        return " ".join(trait for trait, holds in traits.items() if holds)

    @cached_property
    def cues(self) -> list[Cue]:
        return cues_since(self.seen, self.position, self.view, self.names)

    @cached_property
    def chairs(self) -> list[Chair]:
        """From the reader's own, in playing order. A watcher stands behind seat 0."""
        view, targets = self.view, self.view.standings.targets
        scores = self.standings.rows[-1].scores if view.phase is Phase.OVER else None
        order = (seat_after(view.seat or 0, steps) for steps in SEATS)
        return [
            Chair(
                seat=self.seats[seat],
                place=place,
                is_you=seat == view.seat,
                on_turn=seat == view.turn,
                won=view.won[seat],
                target=targets[seat],
                total=self.standings.totals[seat],
                score=scores[seat] if scores else 0,
            )
            for seat, place in zip(order, PLACES, strict=True)
        ]

    @property
    def trick(self) -> list[LaidCard]:
        cards = dict(self.view.trick.plays)
        return [LaidCard(chair, cards.get(chair.seat.index), False) for chair in self.chairs]

    @property
    def last_trick(self) -> list[LaidCard]:
        """In the order of play."""
        if not self.view.tricks:
            return []
        trick: Trick = self.view.tricks[-1]
        chairs = {chair.seat.index: chair for chair in self.chairs}
        winner = trick.winner(self.view.trump)
        return [LaidCard(chairs[seat], card, seat == winner) for seat, card in trick.plays]

    @cached_property
    def _binding(self) -> tuple[Obligation, ...]:
        view = self.view
        if not view.on_turn:
            return ()
        return obligations(view.hand, view.trick, view.trump, view.standings.rules)

    @cached_property
    def hand(self) -> list[list[Slot]]:
        return hand_rows(self.view, self._binding)

    @property
    def hand_as_dealt(self) -> list[list[Slot]]:
        return dealt_rows(self.view)

    @cached_property
    def prompt(self) -> str:
        return prompt(self.view, self.names, self._binding)

    @property
    def guidance(self) -> str:
        view = self.view
        speaks = view.on_turn or (self.stage == "result" and view.seat is not None)
        return str(GUIDANCE[view.phase]) if speaks else ""

    @property
    def options(self) -> list[Option]:
        return announcement_options(self.standings, self.standings.announcer)

    @cached_property
    def draws_to_come(self) -> list[str]:
        view = self.view
        between_deals = view.phase in (Phase.OVER, Phase.ANNOUNCE)
        owed = draws_ahead(self.standings) if between_deals else view.owed
        return describe_draws(owed, self.names, view.seat)

    @property
    def draws_cancelled(self) -> bool:
        standings = self.view.standings
        cancelled = standings.contract is Announcement.NO_TRUMP and bool(standings.earned_draws)
        return cancelled and self.before_first_card

    @cached_property
    def before_first_card(self) -> bool:
        """What happened before the play stays in view until the reader has joined in."""
        return not self.view.tricks and not self.view.own_plays

    @cached_property
    def draws_made(self) -> list[DrawLine]:
        return draw_lines(self.view, self.names)

    @property
    def draw_sources(self) -> list[Source]:
        return draw_sources(self.view, self.names)

    @property
    def can_claim(self) -> bool:
        """Not for the last trick, which takes one tap either way."""
        return len(self.view.hand) > 1 and can_claim(self.view)

    @property
    def can_take_back(self) -> bool:
        return self.alone_with_bots and self.stage == "play" and bool(self.view.own_plays)

    @property
    def is_away(self) -> bool:
        return self.chairs[0].is_you and self.chairs[0].seat.away and not self.match.is_over

    @property
    def awaited(self) -> Seat | None:
        """The other person whom the reader may come to replace with a bot."""
        view = self.view
        if view.seat is None or view.turn is None or view.on_turn or self.is_away:
            return None
        return None if self.seats[view.turn].bot_level else self.seats[view.turn]

    @property
    def seconds_until_away(self) -> int:
        return ceil(time_until_away(self.match).total_seconds())

    @property
    def placings(self) -> list[Placing]:
        return placings(self.standings, self.names)

    @property
    def follows_rematch(self) -> bool:
        rematch = self.match.rematch
        return bool(rematch and rematch.accesses.filter(notebook=self.notebook_id).exists())
