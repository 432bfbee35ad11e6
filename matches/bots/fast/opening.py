"""The kupon and the draws of determinizations, chosen by a learnt hand evaluator."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations, product
from typing import NamedTuple, Self

import numpy as np

from matches.rules import Announcement, Entitlement, HouseRules, Suit
from matches.rules.cards import KUPON_SIZE, RANKS
from matches.rules.standings import TRICKS_IN_DEAL

from .bits import FULL_SUIT, HIGHEST, SUITS, Floats, Ints, join_suits, lowest, split_suits
from .games import Games, Mode

# A side suit or trumps, held by a defender or by the announcer.
KINDS_OF_SUIT = 4

_DISCARD_COUNTS = np.array(
    [way for way in product(range(KUPON_SIZE + 1), repeat=len(SUITS)) if sum(way) == KUPON_SIZE]
)
# The same as a matrix, which sums each way's evaluations by count and suit.
_DISCARD_WAYS = np.hstack([n == _DISCARD_COUNTS for n in range(KUPON_SIZE + 1)]).astype(np.float32)
_NO_WAY = -1000
_SUIT_INDEX = np.arange(len(SUITS))


@cache
def suit_shapes(mode: Mode) -> Floats:
    """For every holding in a suit: its length, and each high card for each length.

    In misère the low cards take the place of the high ones.
    """
    held = np.arange(FULL_SUIT + 1)
    length = np.bitwise_count(held)
    ranks = range(len(RANKS)) if mode is Mode.MISERE else reversed(range(len(RANKS)))
    has = [held >> rank & 1 == 1 for rank in ranks]
    cards = (card & (length.clip(max=6) == n) for card in has[:10] for n in range(1, 7))
    lengths = (length >= n for n in range(1, len(RANKS) + 1))
    pairs = (has[a] & has[b] for a, b in combinations(range(4), 2))
    return np.array([held >= 0, *lengths, *cards, *pairs, np.all(has[:3], 0)], np.float32).T


def kinds_of_suit(trump: Suit | None, announces: bool) -> Ints:
    return np.array([(suit is trump) + 2 * announces for suit in SUITS])


@dataclass(frozen=True)
class HandEvaluator:
    """A hand's gains (see `Games.gains`) as a sum over its suits."""

    weights: Mapping[Mode, Floats]  # by kind of suit and column of `suit_shapes`

    @cached_property
    def _tables(self) -> dict[Mode, Floats]:
        return {mode: weights @ suit_shapes(mode).T for mode, weights in self.weights.items()}

    def by_suit(self, held: Ints, contract: Announcement, announces: bool) -> Floats:
        kinds = kinds_of_suit(contract.trump, announces)
        return self._tables[Mode.of(contract)].take(held + kinds * (FULL_SUIT + 1))

    def of(self, hands: Ints, contract: Announcement, announces: bool) -> Floats:
        gains: Floats = self.by_suit(split_suits(hands), contract, announces).sum(-1)
        return gains


def head_start(rules: HouseRules, contract: Announcement) -> int:
    """What makes an announcer's gains in this contract comparable with its tricks in any other."""
    most, _, fewest = rules.target_list
    return most + fewest - TRICKS_IN_DEAL if contract is Announcement.MISERE else 0


class Drawn(NamedTuple):
    """One draw in each deal. A card that came back is both given and received."""

    by: int
    source: int
    given: Ints
    received: Ints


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

    def draw(self, by: int, source: int, suits: Ints) -> Drawn:
        own = split_suits(self.hands[by]) * (suits[:, None] == _SUIT_INDEX)
        given = lowest(own)
        received = np.maximum(HIGHEST.take(split_suits(self.hands[source])), given) * (given != 0)
        self.hands[[by, source]] ^= join_suits(given ^ received)
        return Drawn(by, source, join_suits(given), join_suits(received))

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

    def announce(self, evaluator: HandEvaluator, contracts: Sequence[Announcement]) -> Ints:
        """Each deal's best suit, renamed to be the same in all; with no suit left, the first.

        Returns the index that each suit had before, by deal and suit.
        """
        order = np.tile(_SUIT_INDEX, (len(self.kupon), 1))
        suits = [each for each in contracts if each.trump]
        self.contract = (suits or contracts)[0]
        if suits:
            best = np.argmax([evaluator.of(self.hands[self.announcer], s, True) for s in suits], 0)
            places = np.array([SUITS.index(Suit(each)) for each in suits])
            order = (_SUIT_INDEX + (places[best] - places[0])[:, None]) % len(SUITS)
            self.hands = join_suits(np.take_along_axis(split_suits(self.hands), order[None], -1))
            self.kupon = join_suits(np.take_along_axis(split_suits(self.kupon), order, -1))
        return order

    def exchange(self, evaluator: HandEvaluator) -> None:
        """Bury from the bottom of the suits, or in misère from the top."""
        cards = self.hands[self.announcer] | (0 if self.rules.is_blind else self.kupon)
        end = HIGHEST.take if self.contract is Announcement.MISERE else lowest
        left = [split_suits(cards)]
        for _ in range(KUPON_SIZE):
            left.append(left[-1] ^ end(left[-1]))
        kept = np.array(left)
        gains = evaluator.by_suit(kept, self.contract, True)
        gains[np.arange(KUPON_SIZE + 1)[:, None, None] > np.bitwise_count(left[0])] = _NO_WAY
        ways = _DISCARD_WAYS @ gains.transpose(0, 2, 1).reshape(-1, len(cards))
        hand = np.take_along_axis(kept, _DISCARD_COUNTS[ways.argmax(0)][None], 0)[0]
        self.bury(cards ^ join_suits(hand))

    def draw_all(self, evaluator: HandEvaluator, owed: Iterable[Entitlement]) -> None:
        for entitlement in owed:
            for _ in self.draws(evaluator, entitlement):
                pass

    def draws(self, evaluator: HandEvaluator, owed: Entitlement) -> Iterator[Drawn]:
        """Make the draws one by one.

        Before the announcement any suit may be drawn, and only the announcer knows its plan.
        """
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
            drawn = self.draw(owed.by, owed.source, suits)
            lacking |= -split_suits(drawn.received)
            yield drawn
