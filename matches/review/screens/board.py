"""The replay's table at every moment at once, so that the browser only has to pick one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from matches.core.display.standings import sides_for
from matches.rules import Card, Suit
from matches.rules.cards import Cards
from matches.rules.seats import SEATS, seat_after

from .moments import Moment

# Black beside red.
SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


class State(StrEnum):
    ABSENT = "a"
    HELD = "h"
    NEW = "n"
    PLAYED = "p"


class Track(NamedTuple):
    """Something that changes: its value at each moment, and the one now on show."""

    values: str
    now: str


class Slot(NamedTuple):
    card: Card
    state: Track


class Hand(NamedTuple):
    seat: int
    name: str
    side: str
    target: int
    won: Track
    moved: Track
    rows: list[list[list[Slot]]]


@dataclass(frozen=True)
class Board:
    """`at` is the moment on show, and `near` the seat at the bottom."""

    moments: Sequence[Moment]
    names: Sequence[str]
    near: int
    at: int

    @property
    def now(self) -> Moment:
        return self.moments[self.at]

    @property
    def last(self) -> int:
        return len(self.moments) - 1

    @cached_property
    def hands(self) -> list[Hand]:
        """In seat order."""
        in_order = enumerate(sides_for(self.now.deal.standings.rules))
        sides = {seat_after(self.near, steps): side for steps, side in in_order}
        return [self._hand(seat, sides[seat]) for seat in SEATS]

    @property
    def kupon(self) -> list[Slot]:
        return self._slots([(moment.deal.kupon, ()) for moment in self.moments])

    @cached_property
    def tricks(self) -> dict[int, Moment]:
        """The moments at which a trick is complete, by index."""
        return {at: each for at, each in enumerate(self.moments) if each.winner is not None}

    @property
    def steps(self) -> dict[str, Track]:
        """Where each control leads."""
        indexes = range(len(self.moments))
        stops = [0, *self.tricks, self.last]
        return {
            "trick_back": self._track(
                max((s for s in stops if s < at), default=0) for at in indexes
            ),
            "back": self._track(max(at - 1, 0) for at in indexes),
            "forward": self._track(min(at + 1, self.last) for at in indexes),
            "trick_forward": self._track(
                min((s for s in stops if s > at), default=self.last) for at in indexes
            ),
        }

    def _hand(self, seat: int, side: str) -> Hand:
        piles = []
        for moment in self.moments:
            tricks = (*moment.deal.tricks, moment.deal.trick)
            played = tuple(card for trick in tricks for by, card in trick.plays if by == seat)
            piles.append((moment.deal.hands[seat], played))
        slots = self._slots(piles)
        return Hand(
            seat,
            self.names[seat],
            side,
            target=self.moments[-1].deal.standings.targets[seat],
            won=self._track(moment.deal.won[seat] for moment in self.moments),
            moved=self._track(int(moment.seat == seat) for moment in self.moments),
            rows=_two_rows([[s for s in slots if s.card.suit is suit] for suit in SUIT_ORDER]),
        )

    def _slots(self, piles: Sequence[tuple[Cards, Cards]]) -> list[Slot]:
        """A slot for each card that is ever held. `piles` has, by moment, those held and played."""
        cards = sorted({card for held, _ in piles for card in held}, reverse=True)
        moments = list(zip(self.moments, piles, strict=True))
        return [
            Slot(card, self._track(_state(card, moment, *pile) for moment, pile in moments))
            for card in cards
        ]

    def _track(self, values: Iterable[object]) -> Track:
        words = list(map(str, values))
        return Track(" ".join(words), words[self.at])


def _state(card: Card, moment: Moment, held: Cards, played: Cards) -> State:
    if card in held:
        return State.NEW if card in (*moment.given, *moment.received) else State.HELD
    return State.PLAYED if card in played else State.ABSENT


def _two_rows(suits: list[list[Slot]]) -> list[list[list[Slot]]]:
    """Cut between suits, so that the cards which get played fall as evenly as they can."""
    sizes = [sum(slot.state.values.endswith(State.PLAYED) for slot in suit) for suit in suits]
    cut = min(range(1, len(suits)), key=lambda cut: max(sum(sizes[:cut]), sum(sizes[cut:])))
    return [suits[:cut], suits[cut:]]
