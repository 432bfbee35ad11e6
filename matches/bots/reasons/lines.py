"""What becomes of a seat's cards when two choices are played out on the same deals."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from matches.rules import Card, Suit
from matches.rules.cards import DECK, of_suit


class Line(NamedTuple):
    """The rest of the deal after one choice. Each figure is a mean over the deals."""

    score: float  # in tricks, but for a constant
    wins: Mapping[Card, float]  # the chance that the seat takes a trick with each card
    ruffs: Mapping[Suit, float]  # the tricks that it takes by trumping each suit
    ruffed: Mapping[Suit, float]  # the tricks in which its card is the highest, and is trumped
    discards: Mapping[Suit, float]  # the cards that it throws away when each suit is led
    conceded: Mapping[Suit, float]  # the tricks that the opponents take with each suit
    trumped_now: float = 0  # the chance that an opponent trumps the present trick
    later: float = 0  # after an announcement, the tricks to expect from the seat's later ones


class Lines(NamedTuple):
    """Each difference is the better line's figure less the worse one's."""

    worse: Line
    better: Line

    @property
    def gain(self) -> float:
        return self.better.score + self.better.later - self.worse.score - self.worse.later

    def by_cards(self, cards: Iterable[Card]) -> float:
        return sum(self.better.wins[card] - self.worse.wins[card] for card in cards)

    def by_suit(self, suit: Suit | None) -> float:
        return self.by_cards(of_suit(DECK, suit))

    def ruffs(self, suit: Suit) -> float:
        return self.better.ruffs[suit] - self.worse.ruffs[suit]

    def ruffed(self, suit: Suit) -> float:
        return self.better.ruffed[suit] - self.worse.ruffed[suit]

    def discards(self, suit: Suit) -> float:
        return self.better.discards[suit] - self.worse.discards[suit]

    def conceded(self, suit: Suit) -> float:
        return self.better.conceded[suit] - self.worse.conceded[suit]
