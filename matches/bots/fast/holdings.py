"""A number for what a seat holds in a suit, to index tables by.

Only the order of the live cards matters, so a suit is a string of "mine" and "unseen". Its number
is that string in binary, the highest card in bit 0, under a leading 1.
"""

import numpy as np

from matches.rules.cards import RANKS

from .bits import Ints, split_suits


def _holding_numbers() -> tuple[Ints, Ints]:
    """The table is indexed in base 3, where a rank is gone (0), unseen (1) or mine (2)."""
    numbers, base_three = np.ones(1, np.uint16), np.zeros(1, np.int32)
    for rank in range(len(RANKS)):
        numbers = np.concatenate((numbers, numbers << 1, numbers << 1 | 1))
        base_three = np.concatenate((base_three, base_three + 3**rank))
    return numbers, base_three


_NUMBERS, _BASE_THREE = _holding_numbers()


def holdings(hand: Ints, unseen: Ints) -> Ints:
    """By deal and suit, the number of the holding."""
    index = _BASE_THREE.take(split_suits(hand)) + _BASE_THREE.take(split_suits(hand | unseen))
    return _NUMBERS.take(index).astype(np.intp)
