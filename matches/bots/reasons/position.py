"""Two cards to choose from, with the ideas that hold whether the seat leads or follows."""

from matches.bots.memory import Memory
from matches.rules import Card, SeatView, Suit
from matches.rules.cards import JACK, Cards
from matches.rules.seats import SEATS

from . import holdings
from .kinds import Explanation, Ideas, Reason
from .lines import Lines

# The chances of taking a trick that the sentences' words stand for.
SURE = 0.95
LIKELY = 0.6
UNLIKELY = 0.4

_SHORT_SUIT = 2


class Position(Memory):
    def __init__(self, view: SeatView, worse: Card, better: Card, lines: Lines) -> None:
        super().__init__(view)
        self.worse, self.better, self.lines, self.trump = worse, better, lines, view.trump
        # The chance that each card takes the present trick.
        self.worse_wins, self.better_wins = lines.worse.wins[worse], lines.better.wins[better]

    def above(self, card: Card) -> Cards:
        return tuple(other for other in self.out(card.suit) if other > card)

    def beater(self, card: Card) -> Card | None:
        """The highest card of its suit that someone still to play may beat it with."""
        return max((other for other in self.still_to_come(card.suit) if other > card), default=None)

    def cannot_be_beaten(self, card: Card) -> bool:
        """By those still to play."""
        may_trump = (not self.lacks(seat, self.trump) for seat in self.still_to_play)
        return not self.beater(card) and (card.suit is self.trump or not any(may_trump))

    def top_cards(self, suit: Suit) -> Cards:
        """The cards that win if the suit is led from the top, and nobody trumps."""
        masters = tuple(card for card in self.held(suit) if self.is_master(card))
        return self.held(suit) if len(masters) >= len(self.out(suit)) else masters

    def honour(self, suit: Suit) -> Card | None:
        return max(holdings.honours(self.held(suit), self.out(suit)), default=None)

    def is_long(self, suit: Suit) -> bool:
        return holdings.is_long(self.held(suit), self.out(suit))

    def promoted(self, suit: Suit) -> float:
        """The suit's gain, as far as it is made by cards that are not masters yet."""
        cards = (card for card in self.held(suit) if not self.is_master(card))
        return min(self.lines.by_suit(suit), self.lines.by_cards(cards))

    @property
    def trumps_are_out(self) -> bool:
        opponents = (seat for seat in SEATS if seat != self.view.seat)
        return not all(self.lacks(seat, self.trump) for seat in opponents)

    def suit_to_ruff(self) -> Suit | None:
        """The short side suit that the better line trumps more often."""
        short = (s for s in Suit if s is not self.trump and len(self.held(s)) <= _SHORT_SUIT)
        return max(short, key=self.lines.ruffs, default=None)

    def avoiding_a_ruff(self) -> Ideas:
        worse, suit, lines = self.worse, self.worse.suit, self.lines
        if suit is self.trump or lines.worse.trumped_now < UNLIKELY / 2:
            return
        tricks = min(lines.by_suit(suit), -2 * lines.ruffed(suit))
        for seat in self.still_to_play:
            if (seat, suit) in self.voids and not self.lacks(seat, self.trump):
                yield tricks, Explanation(Reason.OPPONENT_VOID, worse, suit=suit, seat=seat)
        yield tricks, Explanation(Reason.MAY_BE_RUFFED, worse, suit=suit, count=len(self.out(suit)))

    def making_a_void(self) -> Ideas:
        suit, lines = self.better.suit, self.lines
        is_short = len(self.held(suit)) <= _SHORT_SUIT and suit not in (self.trump, self.worse.suit)
        if is_short and self.held(self.trump):
            tricks = min(lines.ruffs(suit), lines.by_suit(self.trump))
            is_last = len(self.held(suit)) == 1
            reason = Reason.EMPTIES_SUIT if is_last else Reason.SHORTENS_SUIT
            yield tricks, Explanation(reason, self.better if is_last else None, suit=suit)

    def keeping_a_stopper(self) -> Ideas:
        """The worse card is the last that can stop the opponents from running their suit."""
        worse, suit = self.worse, self.worse.suit
        is_last = self.top_cards(suit) == (worse,) and len(self.out(suit)) > 2
        if is_last and suit is not self.trump and not self.trumps_are_out:
            yield -self.lines.conceded(suit), Explanation(Reason.KEEPS_STOPPER, worse, suit=suit)

    def giving_up_the_lead(self) -> Ideas:
        if self.better_wins > UNLIKELY or self.worse_wins < LIKELY:
            return
        for suit in Suit:
            honour = self.honour(suit)
            if (
                honour
                and honour.rank >= JACK
                and len(self.above(honour)) <= 2
                and suit not in (self.better.suit, self.trump)
            ):
                tricks = min(self.promoted(suit), 2 * self.lines.by_cards([honour]))
                yield tricks, Explanation(Reason.GIVES_UP_LEAD, honour, suit=suit)
