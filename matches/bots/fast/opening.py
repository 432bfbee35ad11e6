"""The kupon and the draws of determinizations, chosen by a learnt hand evaluator."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Self

import numpy as np

from matches.rules import Entitlement, HouseRules, Suit
from matches.rules.cards import KUPON_SIZE, RANKS

from .bits import FULL_SUIT, HIGHEST, SUITS, Floats, Ints, join_suits, lowest, split_suits
from .games import Games

# A suit is a side suit, trumps or played in no trump, held by a defender or by the announcer.
KINDS_OF_SUIT = 6

_DISCARD_COUNTS = np.array(
    [way for way in product(range(KUPON_SIZE + 1), repeat=len(SUITS)) if sum(way) == KUPON_SIZE]
)
_SUIT_INDEX = np.arange(len(SUITS))


def suit_shapes() -> Floats:
    """For every holding in a suit: its length, and each high card for each length."""
    held = np.arange(FULL_SUIT + 1)
    length = np.bitwise_count(held)
    high_cards = (
        (held >> len(RANKS) - place & 1 == 1) & (length.clip(max=6) == n)
        for place in range(1, 9)
        for n in range(1, 7)
    )
    lengths = (length >= n for n in range(1, len(RANKS) + 1))
    top_three = (held >> len(RANKS) - 3 & pair == pair for pair in (3, 5, 6, 7))
    return np.array([held >= 0, *lengths, *high_cards, *top_three], np.float32).T


def kinds_of_suit(trump: Suit | None, announces: bool) -> Ints:
    return np.array([(2 if trump is None else suit is trump) + 3 * announces for suit in SUITS])


@dataclass(frozen=True)
class HandEvaluator:
    """A hand's tricks as a sum over its suits."""

    weights: Floats  # by kind of suit and column of `suit_shapes`

    @cached_property
    def _table(self) -> Floats:
        return self.weights @ suit_shapes().T

    def by_suit(self, held: Ints, trump: Suit | None, announces: bool) -> Floats:
        return self._table.take(held + kinds_of_suit(trump, announces) * (FULL_SUIT + 1))

    def of(self, hands: Ints, trump: Suit | None, announces: bool) -> Floats:
        tricks: Floats = self.by_suit(split_suits(hands), trump, announces).sum(-1)
        return tricks


@dataclass
class Openings:
    """Deals before the first lead. The last axis of each array is the deal."""

    rules: HouseRules
    trump: Suit | None
    announcer: int
    hands: Ints  # by seat
    kupon: Ints

    def select(self, index: Ints) -> Self:
        return replace(self, hands=self.hands.take(index, 1), kupon=self.kupon.take(index))

    def bury(self, discards: Ints) -> None:
        self.hands[self.announcer] ^= self.kupon ^ discards
        self.kupon = discards

    def draw(self, by: int, source: int, suits: Ints) -> Ints:
        """One draw in each deal. Returns, by suit, the cards that the source is seen to lack."""
        own = split_suits(self.hands[by]) * (suits[:, None] == _SUIT_INDEX)
        given = lowest(own)
        received = np.maximum(HIGHEST.take(split_suits(self.hands[source])), given) * (given != 0)
        self.hands[[by, source]] ^= join_suits(given ^ received)
        lacking: Ints = -received
        return lacking

    def finish(
        self, evaluator: HandEvaluator, owed: Iterable[Entitlement], *, exchange: bool
    ) -> Games:
        """Make the draws that are still owed and, if it is still to come, the exchange."""
        if exchange and not self.rules.draw_first:
            self._exchange(evaluator)
        for entitlement in owed if self.trump else ():
            self._draw_all(evaluator, entitlement)
        if exchange and self.rules.draw_first:
            self._exchange(evaluator)
        return Games.begin(self.rules, self.trump, self.announcer, self.hands, self.kupon)

    def _exchange(self, evaluator: HandEvaluator) -> None:
        cards = self.hands[self.announcer] | self.kupon
        kept = [split_suits(cards)]
        tricks = [evaluator.by_suit(kept[0], self.trump, True)]
        for _ in range(KUPON_SIZE):
            before = kept[-1]
            kept.append(before ^ lowest(before))
            tricks.append(np.where(before, evaluator.by_suit(kept[-1], self.trump, True), -np.inf))
        best = np.array(tricks)[_DISCARD_COUNTS, :, _SUIT_INDEX].sum(1).argmax(0)
        hand = np.take_along_axis(np.array(kept), _DISCARD_COUNTS[best][None], 0)[0]
        self.bury(cards ^ join_suits(hand))

    def _draw_all(self, evaluator: HandEvaluator, owed: Entitlement) -> None:
        announces = owed.by == self.announcer
        is_side_suit = np.array([suit is not self.trump for suit in SUITS])
        lacking = np.zeros_like(split_suits(self.kupon))
        for _ in range(owed.cards):
            own = split_suits(self.hands[owed.by])
            given, now = lowest(own), evaluator.by_suit(own, self.trump, announces)
            missing = -given & ~own & ~lacking & FULL_SUIT
            gain = np.zeros_like(now)
            for chance in (1 / 2, 1 / 4, 1 / 8):
                card = HIGHEST.take(missing)
                then = evaluator.by_suit(own ^ given | card, self.trump, announces)
                gain += chance * (then - now) * (card != 0)
                missing ^= card
            suits = np.where(is_side_suit, np.where(own, gain, -10), -np.inf).argmax(1)
            lacking |= self.draw(owed.by, owed.source, suits)
