"""What one seat may know. Bots and the pages of a running deal get nothing else."""

from dataclasses import dataclass
from enum import StrEnum

from .cards import Cards, Suit, of_suit
from .events import CardPlayed, Drew, Event
from .moves import Announce, Draw, Move, Play, Start, Stop, Swap
from .seats import BySeat
from .standings import Entitlement, Standings
from .tricks import Trick, playable


class Phase(StrEnum):
    ANNOUNCE = "announce"
    KUPON = "kupon"
    DRAW = "draw"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class SeatView:
    """A deal as seen from `seat`, or by a watcher when that is `None`.

    `standings` holds the deal's announcement once it is made, and never its result.
    `kupon` is empty until the announcer may look at it, and is their discards after START.
    `owed` is what is left of the draws, in drawing order.
    """

    seat: int | None
    standings: Standings
    phase: Phase
    turn: int | None
    hand: Cards
    kupon: Cards
    swaps: tuple[Swap, ...]
    owed: tuple[Entitlement, ...]
    tricks: tuple[Trick, ...]
    trick: Trick
    won: BySeat[int]
    events: tuple[Event, ...]

    @property
    def trump(self) -> Suit | None:
        return self.standings.trump

    @property
    def on_turn(self) -> bool:
        return self.seat is not None and self.seat == self.turn

    @property
    def draws(self) -> tuple[Drew, ...]:
        return tuple(event for event in self.events if isinstance(event, Drew))

    @property
    def played(self) -> Cards:
        return tuple(card for trick in (*self.tricks, self.trick) for card in trick.cards)

    @property
    def own_plays(self) -> Cards:
        return tuple(
            event.card
            for event in self.events
            if isinstance(event, CardPlayed) and event.seat == self.seat
        )

    @property
    def playable(self) -> Cards:
        if not self.on_turn or self.phase is not Phase.PLAY:
            return ()
        return playable(self.hand, self.trick, self.trump, self.standings.rules)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Empty when the seat is not on turn."""
        if not self.on_turn:
            return ()
        if self.phase is Phase.ANNOUNCE:
            return tuple(map(Announce, self.standings.remaining(self.standings.announcer)))
        if self.phase is Phase.KUPON:
            return (*(Swap(take, give) for take in self.kupon for give in self.hand), Start())
        if self.phase is Phase.DRAW:
            suits = [suit for suit in Suit if suit is not self.trump and of_suit(self.hand, suit)]
            sources = [owed.source for owed in self.owed if owed.by == self.seat]
            return (*(Draw(source, suit) for source in sources for suit in suits), Stop())
        return tuple(map(Play, self.playable))
