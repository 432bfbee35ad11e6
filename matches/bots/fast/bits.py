"""A set of cards is one 64-bit integer: 16 bits for each suit, the 2 in the lowest."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from matches.rules import Card, Suit
from matches.rules.cards import DECK, RANKS, Cards

Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]

SUITS = tuple(Suit)
SUIT_BITS = 16
FULL_SUIT = (1 << len(RANKS)) - 1
SUIT_ONES = sum(1 << SUIT_BITS * index for index in range(len(SUITS)))
ALL_CARDS = FULL_SUIT * SUIT_ONES

BIT = {card: 1 << SUIT_BITS * SUITS.index(card.suit) + card.rank - RANKS[0] for card in DECK}

HIGHEST = np.array([1 << held.bit_length() >> 1 for held in range(FULL_SUIT + 1)], np.uint16)


def mask_of(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def cards_of(mask: int) -> Cards:
    return tuple(card for card in DECK if BIT[card] & mask)


def suit_mask(suit: Suit | None) -> int:
    return FULL_SUIT << SUIT_BITS * SUITS.index(suit) if suit else 0


def split_suits(masks: Ints) -> Ints:
    """The same memory with one more axis, by suit."""
    return masks.view(np.uint16).reshape(*masks.shape, len(SUITS))


def join_suits(by_suit: Ints) -> Ints:
    """The reverse of `split_suits`."""
    return np.ascontiguousarray(by_suit, np.uint16).view(np.int64)[..., 0]


def whole_suits(masks: Ints) -> Ints:
    """All thirteen cards of each suit that has a card in the mask."""
    carries = (masks + ALL_CARDS) & (SUIT_ONES << len(RANKS))
    return carries - (carries >> len(RANKS))


def lowest(masks: Ints) -> Ints:
    return masks & -masks


def highest_by_suit(masks: Ints) -> Ints:
    return join_suits(HIGHEST.take(split_suits(masks)))


def either(first: Ints, second: Ints) -> Ints:
    """`first` where it holds a card, else `second`."""
    result: Ints = first | second * (first == 0)
    return result
