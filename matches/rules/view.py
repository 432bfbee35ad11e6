"""What one seat may know. Bots and the pages of a running deal get nothing else."""

from dataclasses import dataclass
from enum import StrEnum

from .announcements import Announcement
from .cards import HAND_SIZE, KUPON_SIZE, Card, Cards, Suit, of_suit
from .events import CardPlayed, Drew, Event, Trade, TrickWon
from .moves import Announce, Bury, Draw, Move, Play, Start, Stop, Swap
from .seats import BySeat
from .standings import Entitlement, Standings, draws_ahead
from .tricks import Obligation, Trick, obligations, playable


class Phase(StrEnum):
    ANNOUNCE = "announce"
    KUPON = "kupon"
    DRAW = "draw"
    PLAY = "play"
    OVER = "over"


_BETWEEN_DEALS = (Phase.OVER, Phase.ANNOUNCE)


@dataclass(frozen=True, slots=True)
class SeatView:
    """A deal as seen from `seat`, or by a watcher when that is `None`.

    `standings` holds the deal's announcement once it is made, and never its result.
    `kupon` is empty until the announcer may look at it, and is their discards once they are done.
    With a blind kupon, `buried` is what they have laid away, and `picked_up` what they then took.
    `hand` has only the first cards of an announcer who has to announce on those.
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
    buried: Cards = ()
    picked_up: Cards = ()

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
    def moves_made(self) -> int:
        """How many moves the seat has made since the dealing, as the others count them."""
        return sum(e.seat == self.seat and not isinstance(e, TrickWon) for e in self.events)

    def cards_held(self, seat: int) -> int:
        has_played = any(player == seat for player, _card in self.trick.plays)
        return HAND_SIZE - len(self.tricks) - has_played

    @property
    def hand_as_dealt(self) -> Cards:
        """The seat's cards before the kupon, the draws and the play."""
        swaps = [Trade(swap.give, swap.take) for swap in self.swaps]
        swaps += map(Trade, self.buried, self.picked_up)
        draws = [trade for draw in self.draws if (trade := draw.trade_for(self.seat))]
        cards = {*self.hand, *self.own_plays, *(() if self.picked_up else self.buried)}
        rules = self.standings.rules
        for trade in reversed(
            draws + swaps if rules.draw_first or rules.draw_early else swaps + draws
        ):
            if not trade.came_back:
                cards.remove(trade.got)
                cards.add(trade.lost)
        return tuple(sorted(cards))

    @property
    def before_first_card(self) -> bool:
        """The first trick is still open, and the seat has not played to it."""
        return not self.tricks and not self.own_plays

    @property
    def before_first_part(self) -> bool:
        """The match has begun, and the seat has neither announced nor played a card in it."""
        standings = self.standings
        return (
            not standings.deals_played
            and self.before_first_card
            and (self.seat is None or not standings.used(self.seat))
        )

    @property
    def draws_cancelled(self) -> bool:
        """The last deal earned draws, and this one's contract has cancelled them."""
        standings = self.standings
        return bool(standings.earned_draws) and not standings.draws

    @property
    def draws_to_come(self) -> tuple[Entitlement, ...]:
        """What is left of this deal's draws, or between deals those of the next."""
        if self.phase is Phase.OVER and self.tricks:
            return draws_ahead(self.standings.score(self.won))
        is_waiting = self.phase in _BETWEEN_DEALS and not self.standings.rules.draw_early
        return draws_ahead(self.standings) if is_waiting else self.owed

    @property
    def left_to_bury(self) -> int:
        """How many cards the seat must lay away now, before it gets a blind kupon."""
        is_burying = self.on_turn and self.phase is Phase.KUPON and self.standings.rules.is_blind
        return KUPON_SIZE - len(self.buried) if is_burying else 0

    @property
    def own_entitlements(self) -> tuple[Entitlement, ...]:
        """Whom the seat may still draw from, and how often."""
        return tuple(owed for owed in self.owed if owed.by == self.seat)

    @property
    def has_move_to_take_back(self) -> bool:
        """Whether the seat has moved in this unfinished deal, or passed just before it."""
        last = self.standings.rows[-1] if self.standings.rows else None
        has_passed = last and (last.announcement, last.announcer) == (Announcement.PAS, self.seat)
        return self.phase is not Phase.OVER and bool(self.moves_made or has_passed)

    @property
    def card_to_take_back(self) -> Card | None:
        """The seat's last card, until the deal is over."""
        played = self.own_plays if self.phase is Phase.PLAY else ()
        return played[-1] if played else None

    @property
    def obligations(self) -> tuple[Obligation, ...]:
        """What binds the card that the seat must play now, from the widest to the narrowest."""
        if not self.on_turn:
            return ()
        return obligations(self.hand, self.trick, self.trump, self.standings.rules)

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
        if self.phase is Phase.KUPON and self.standings.rules.is_blind:
            return tuple(map(Bury, self.hand))
        if self.phase is Phase.KUPON:
            return (*(Swap(take, give) for take in self.kupon for give in self.hand), Start())
        if self.phase is Phase.DRAW:
            suits = [suit for suit in Suit if suit is not self.trump and of_suit(self.hand, suit)]
            sources = [owed.source for owed in self.own_entitlements]
            return (*(Draw(source, suit) for source in sources for suit in suits), Stop())
        return tuple(map(Play, self.playable))
