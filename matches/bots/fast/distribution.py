"""A probability distribution over the ways that the unseen cards may lie.

A layout's weight is the product of an odds for each card in its place, and one for the number
of each suit's cards in each place. Dynamic programming sums the weights of all layouts that give
each place its number of cards, so a sample is exact and never runs into a dead end.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from matches.rules.cards import HAND_SIZE, KUPON_SIZE, RANKS

from .bits import SUITS, Floats, Ints, join_suits, split_suits

PLACES = 3  # the next seat's hand, the other opponent's, and the kupon
LENGTHS = len(RANKS) + 1

# Tables count the cards in the first hand and in the kupon. The second hand gets the rest.
_IN_SUIT = (LENGTHS, KUPON_SIZE + 1)
_IN_DEAL = (HAND_SIZE + 1, KUPON_SIZE + 1)
_TO_FIRST, _TO_KUPON = np.indices(_IN_SUIT).reshape(2, -1)
_SEEN = np.array([0, 1, 0])[:, None, None]  # a seen card changes neither count


class Layouts:
    """One distribution for each of several positions. The last axes are position and suit."""

    def __init__(self, unseen: Ints, sizes: Ints, card_odds: Floats, length_odds: Floats) -> None:
        """`sizes` is by place, `card_odds` by rank and place, `length_odds` by place and length."""
        self.unseen, self.sizes = unseen, sizes
        held = split_suits(unseen)
        is_unseen = held >> np.arange(len(RANKS))[:, None, None, None] & 1
        self._odds = np.where(is_unseen, card_odds, _SEEN)
        # `_ways[n]` sums the weights of a suit's lowest `n` ranks.
        self._ways = np.zeros((LENGTHS, *_IN_SUIT, *held.shape))
        self._ways[0, 0, 0] = 1
        for rank, (first, second, kupon) in enumerate(self._odds):
            before, after = self._ways[rank, : rank + 1], self._ways[rank + 1]
            np.multiply(before, second, out=after[: rank + 1])
            after[1 : rank + 2] += before * first
            after[: rank + 1, 1:] += before[:, :-1] * kupon
        to_second = np.bitwise_count(held) - (_TO_FIRST + _TO_KUPON)[:, None, None]
        self._splits = (
            self._ways[-1].reshape(-1, *held.shape)
            * length_odds[0, _TO_FIRST]
            * np.take_along_axis(length_odds[1], to_second.clip(0), 0)
            * length_odds[2, _TO_KUPON]
        )

    @classmethod
    def even(cls, unseen: Ints, sizes: Ints) -> Self:
        """Every layout is as likely as any other."""
        cells = (len(unseen), len(SUITS))
        by_card, by_length = (len(RANKS), PLACES, *cells), (PLACES, LENGTHS, *cells)
        return cls(unseen, sizes, np.ones(by_card), np.ones(by_length))

    def sample(self, size: int, rng: np.random.Generator) -> Ints:
        """Masks by place, sample and position."""
        first, kupon = self._sample_lengths(size, rng)
        cells = self._ways[0, 0, 0].size
        step_first, step_kupon = _IN_SUIT[1] * cells, cells
        at = first * step_first + kupon * step_kupon + np.arange(cells).reshape(first.shape[1:])
        shares = np.zeros((2, *at.shape), np.uint16)
        for rank in reversed(range(len(RANKS))):
            lower, odds = self._ways[rank], self._odds[rank]
            point = rng.random(at.shape) * self._ways[rank + 1].take(at)
            point -= odds[0] * lower.take(at - step_first) * (first > 0)
            to_first = point < 0
            point -= odds[2] * lower.take(at - step_kupon) * (kupon > 0)
            to_kupon = (point < 0) ^ to_first
            shares |= np.array((to_first, to_kupon)) * np.uint16(1 << rank)
            first, kupon = first - to_first, kupon - to_kupon
            at -= step_first * to_first + step_kupon * to_kupon
        in_first, in_kupon = join_suits(shares)
        return np.array((in_first, self.unseen ^ in_first ^ in_kupon, in_kupon))

    def _sample_lengths(self, size: int, rng: np.random.Generator) -> Ints:
        """How many cards go to the first hand and to the kupon, by sample, position and suit."""
        fits, positions = self._fits, np.arange(len(self.unseen))
        first, kupon = self.sizes[[0, 2], None].repeat(size, 1)
        lengths = np.empty((2, *first.shape, len(SUITS)), np.intp)
        for suit in reversed(range(1, len(SUITS))):
            weights = fits[suit][first, kupon, positions].reshape(*first.shape, -1)
            totals = (weights * self._splits[..., suit].T).cumsum(-1)
            split = (totals <= totals[..., -1:] * rng.random((*first.shape, 1))).sum(-1)
            lengths[..., suit] = _TO_FIRST[split], _TO_KUPON[split]
            first, kupon = first - _TO_FIRST[split], kupon - _TO_KUPON[split]
        lengths[..., 0] = first, kupon
        return lengths

    @cached_property
    def _fits(self) -> Sequence[Floats]:
        """By suit, room that is left, position and split: the weight of the suits before it."""
        fits, lower = [], np.zeros((*_IN_DEAL, len(self.unseen)))
        lower[0, 0] = 1
        for suit in range(len(SUITS)):
            padded = np.pad(lower, ((_IN_SUIT[0] - 1, 0), (_IN_SUIT[1] - 1, 0), (0, 0)))
            fits.append(sliding_window_view(padded, _IN_SUIT, (0, 1))[..., ::-1, ::-1])
            if suit < len(SUITS) - 1:
                splits = self._splits[..., suit].reshape(*_IN_SUIT, -1)
                lower = np.einsum("akpij,ijp->akp", fits[-1], np.ascontiguousarray(splits))
        return fits
