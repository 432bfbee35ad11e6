"""The kupon and the draws of determinizations, chosen by a learnt hand evaluator."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Self

import numpy as np

from matches.rules import Announcement, Entitlement, HouseRules, Suit
from matches.rules.cards import KUPON_SIZE, RANKS
from matches.rules.standings import TRICKS_IN_DEAL

from .bits import FULL_SUIT, HIGHEST, SUITS, Floats, Ints, join_suits, lowest, split_suits
from .games import Games
from .misere import burial_values

# A suit is a side suit, trumps or played in no trump, held by a defender or by the announcer.
KINDS_OF_SUIT = 6

_DISCARD_COUNTS = np.array(
    [way for way in product(range(KUPON_SIZE + 1), repeat=len(SUITS)) if sum(way) == KUPON_SIZE]
)
_SUIT_INDEX = np.arange(len(SUITS))

# From a hand's `burial_values` to the tricks that it avoids, fitted to rollouts of announcers.
_MISERE_SLOPE, _MISERE_BASE = 1.33, 16.35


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
    """A hand's gains (see `Games.gains`) as a sum over its suits."""

    weights: Floats  # by kind of suit and column of `suit_shapes`

    @cached_property
    def _table(self) -> Floats:
        return self.weights @ suit_shapes().T

    def by_suit(self, held: Ints, contract: Announcement, announces: bool) -> Floats:
        if contract is Announcement.MISERE:
            return _MISERE_SLOPE * burial_values().take(held) + _MISERE_BASE / len(SUITS)
        return self._table.take(held + kinds_of_suit(contract.trump, announces) * (FULL_SUIT + 1))

    def of(self, hands: Ints, contract: Announcement, announces: bool) -> Floats:
        gains: Floats = self.by_suit(split_suits(hands), contract, announces).sum(-1)
        return gains


def head_start(rules: HouseRules, contract: Announcement) -> int:
    """What makes an announcer's gains in this contract comparable with its tricks in any other."""
    most, _, fewest = rules.target_list
    return most + fewest - TRICKS_IN_DEAL if contract is Announcement.MISERE else 0


@dataclass
class Openings:
    """Deals before the first lead. The last axis of each array is the deal.

    Until a contract is announced, hands are judged as for no trump.
    """

    rules: HouseRules
    contract: Announcement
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
        draws_first = self.rules.draw_first or self.rules.draw_early
        if exchange and not draws_first:
            self.exchange(evaluator)
        if not self.rules.cancels_draws(self.contract):
            self.draw_all(evaluator, owed)
        if exchange and draws_first:
            self.exchange(evaluator)
        return Games.begin(self.rules, self.contract, self.announcer, self.hands, self.kupon)

    def worth(self, evaluator: HandEvaluator) -> Floats:
        """The announcer's expected score plus its usual target: outside misère, its tricks."""
        gains = evaluator.of(self.hands[self.announcer], self.contract, True)
        return gains + head_start(self.rules, self.contract)

    def announce(self, evaluator: HandEvaluator, contracts: Sequence[Announcement]) -> None:
        """Each deal's best suit, renamed to be the same in all; with no suit left, the first."""
        suits = [each for each in contracts if each.trump]
        self.contract = (suits or contracts)[0]
        if suits:
            best = np.argmax([evaluator.of(self.hands[self.announcer], s, True) for s in suits], 0)
            places = np.array([SUITS.index(Suit(each)) for each in suits])
            order = (_SUIT_INDEX + (places[best] - places[0])[:, None]) % len(SUITS)
            self.hands = join_suits(np.take_along_axis(split_suits(self.hands), order[None], -1))
            self.kupon = join_suits(np.take_along_axis(split_suits(self.kupon), order, -1))

    def exchange(self, evaluator: HandEvaluator) -> None:
        """Bury from the bottom of the suits, or in misère from the top."""
        cards = self.hands[self.announcer] | (0 if self.rules.is_blind else self.kupon)
        end = HIGHEST.take if self.contract is Announcement.MISERE else lowest
        kept = [split_suits(cards)]
        gains = [evaluator.by_suit(kept[0], self.contract, True)]
        for _ in range(KUPON_SIZE):
            before = kept[-1]
            kept.append(before ^ end(before))
            after = evaluator.by_suit(kept[-1], self.contract, True)
            gains.append(np.where(before, after, -np.inf))
        best = np.array(gains)[_DISCARD_COUNTS, :, _SUIT_INDEX].sum(1).argmax(0)
        hand = np.take_along_axis(np.array(kept), _DISCARD_COUNTS[best][None], 0)[0]
        self.bury(cards ^ join_suits(hand))

    def draw_all(self, evaluator: HandEvaluator, owed: Iterable[Entitlement]) -> None:
        for entitlement in owed:
            self._draw_from(evaluator, entitlement)

    def _draw_from(self, evaluator: HandEvaluator, owed: Entitlement) -> None:
        """Before the announcement any suit may be drawn, and only the announcer knows its plan."""
        announces, is_early = owed.by == self.announcer, self.rules.draw_early
        contract = Announcement.NO_TRUMP if is_early and not announces else self.contract
        may_draw = np.array([is_early or suit is not contract.trump for suit in SUITS])
        lacking = np.zeros_like(split_suits(self.kupon))
        for _ in range(owed.cards):
            own = split_suits(self.hands[owed.by])
            given, now = lowest(own), evaluator.by_suit(own, contract, announces)
            missing = -given & ~own & ~lacking & FULL_SUIT
            gain = np.zeros_like(now)
            for chance in (1 / 2, 1 / 4, 1 / 8):
                card = HIGHEST.take(missing)
                then = evaluator.by_suit(own ^ given | card, contract, announces)
                gain += chance * (then - now) * (card != 0)
                missing ^= card
            suits = np.where(may_draw, np.where(own, gain, -10), -np.inf).argmax(1)
            lacking |= self.draw(owed.by, owed.source, suits)
