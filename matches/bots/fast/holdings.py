"""A number for what a seat holds in a suit, to index tables by.

Only the order of the live cards matters, so a suit is a string of "mine" and "unseen". Its number
is that string in binary, the highest card in bit 0, under a leading 1.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from matches.rules.cards import RANKS

from .bits import FULL_SUIT, Ints, split_suits


def _holding_numbers() -> tuple[Ints, Ints]:
    """The table is indexed in base 3, where a rank is gone (0), unseen (1) or mine (2)."""
    numbers, base_three = np.ones(1, np.uint16), np.zeros(1, np.int32)
    for rank in range(len(RANKS)):
        numbers = np.concatenate((numbers, numbers << 1, numbers << 1 | 1))
        base_three = np.concatenate((base_three, base_three + 3**rank))
    return numbers, base_three


_NUMBERS, _BASE_THREE = _holding_numbers()

# By a holding's number: the live cards of the suit, its own as bits, and how many those are.
_EVERY_NUMBER = np.arange(2 * (FULL_SUIT + 1)).clip(1)
LIVE = np.frexp(_EVERY_NUMBER)[1].astype(np.int64) - 1
MINE = _EVERY_NUMBER - (1 << LIVE)
LENGTHS = np.bitwise_count(MINE).astype(np.int64)
# The number of the same holding with the ranks upside down, as they matter in misère.
MIRRORED = 1 << LIVE | sum((MINE >> place & 1) << LIVE >> place + 1 for place in range(len(RANKS)))


def word(features: Iterable[Any]) -> Any:
    """Pack truth values, or arrays of them, from bit 0 up."""
    return sum(np.int64(1 << place) * (feature != 0) for place, feature in enumerate(features))


def holdings(hand: Ints, unseen: Ints) -> Ints:
    """By deal and suit, the number of the holding."""
    index = _BASE_THREE.take(split_suits(hand)) + _BASE_THREE.take(split_suits(hand | unseen))
    return _NUMBERS.take(index).astype(np.intp)
