"""Up to 64 binary features of playing from one suit, as the seat on turn knows them.

The learnt weights go by the order of these bits: after a change, train them again.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from matches.rules import MustBeat

from .bits import FULL_SUIT, SUIT_BITS, SUIT_ONES, SUITS, Ints, lowest, split_suits, suit_mask
from .games import Games, seats_after
from .holdings import holdings

HOLDING_BITS = 21
KEY_SUIT_BITS = 13


def word(features: Iterable[Any]) -> Any:
    """Pack truth values, or arrays of them, from bit 0 up."""
    return sum(np.int64(1 << place) * (feature != 0) for place, feature in enumerate(features))


def _holding_features() -> tuple[Ints, Ints, Ints, Ints]:
    number = np.arange(2 * (FULL_SUIT + 1)).clip(1)
    live = np.frexp(number)[1].astype(np.int64) - 1
    mine = number - (1 << live)
    length = np.bitwise_count(mine).astype(np.int64)
    unseen = live - length
    masters = np.bitwise_count(mine & ~(mine + 1))
    top = [mine >> place & 1 for place in range(9)]
    own = word(
        (
            *top[:7],
            *(length >= n for n in (2, 3, 4, 5, 7)),
            *(unseen >= n for n in (1, 2, 3, 4, 5, 6, 8)),
            masters == length,
            unseen > length,
        )
    )
    key = word(
        (*top[:3], *(length >= n for n in (1, 2, 3, 4, 6)), *(unseen >= n for n in (1, 2, 3, 5, 7)))
    )
    bottom = [mine << place >> live & 1 for place in (1, 2, 3)]
    small_cards = word((*top[7:], *bottom, masters >= unseen))
    return own, key, small_cards, masters


OWN_FEATURES, KEY_FEATURES, _SMALL_CARDS, _MASTERS = _holding_features()
_AT_LEAST = np.array([(1 << min(count, 4)) - 1 for count in range(64)])

# Where each group of features starts.
_SUIT = HOLDING_BITS + KEY_SUIT_BITS  # 4 bits
_CHOICE = _SUIT + 4  # 6 bits: the small cards for a lead, else the winners and what beats them
_TABLE = _CHOICE + 6  # 7 bits
_SIDE_MASTERS = _TABLE + 7  # 4 bits
_DEAL = _SIDE_MASTERS + 4  # 9 bits


def deal_features(games: Games) -> int:
    """Nine features that all the deals share. The first is always true."""
    rules = games.rules
    features = (
        True,
        *(games.tricks_left >= n for n in (3, 5, 8, 11, 14)),
        rules.must_trump,
        rules.must_beat is not MustBeat.NEVER,
        rules.must_beat is MustBeat.ALWAYS,
    )
    return sum(feature << place for place, feature in enumerate(features))


def suit_features(games: Games, hand: Ints, rows: Ints, winners: Ints) -> Ints:
    """One word for each row, which is `4 × deal + suit`.

    The key suit is trumps, or else the seat's longest.
    """
    unseen, trumps = games.unseen(hand), suit_mask(games.trump)
    numbers = holdings(hand, unseen)
    following = seats_after(games.turn)
    next_voids = games.voids.take(games.at(following))
    last_voids = games.voids.take(games.at(seats_after(following)))

    lengths = np.bitwise_count(split_suits(hand))
    key = SUITS.index(games.trump) if games.trump else lengths.argmax(1)
    key_rows = np.arange(0, numbers.size, len(SUITS)) + key
    key_numbers = numbers.take(key_rows)
    masters = _MASTERS.take(numbers)
    # The product adds the four bytes up in the highest one.
    side_masters = (masters.view(np.uint32)[:, 0] * 0x01010101 >> 24) - masters.take(key_rows)

    if games.cards_in_trick:
        trick = next_voids & games.led, games.holder == following
    else:
        may_be_ruffed = (next_voids | last_voids) & hand & ~trumps
        trick = may_be_ruffed, (lengths == 1).view(np.uint32)[:, 0]
    table = word(
        (
            next_voids & trumps,
            last_voids & trumps,
            *trick,
            games.turn == games.announcer,
            following == games.announcer,
            (lengths == 0).view(np.uint32)[:, 0],
        )
    )
    by_deal = (
        KEY_FEATURES.take(key_numbers) << HOLDING_BITS
        | table << _TABLE
        | _AT_LEAST.take(side_masters) << _SIDE_MASTERS
        | np.int64(deal_features(games)) << _DEAL
    )
    by_suit = (
        1 << SUIT_BITS * key
        | (games.led & SUIT_ONES << 1 if games.cards_in_trick else 0)
        | next_voids & SUIT_ONES << 2
        | last_voids & SUIT_ONES << 3
    )
    own = numbers.take(rows)
    if games.cards_in_trick:
        threats = split_suits(unseen & games.beaters).take(rows) & -lowest(winners)
        choice = _AT_LEAST.take(np.bitwise_count(winners)) & 7
        choice |= (_AT_LEAST.take(np.bitwise_count(threats)) & 7) << 3
    else:
        choice = _SMALL_CARDS.take(own)
    features: Ints = (
        by_deal.take(rows >> 2)
        | OWN_FEATURES.take(own)
        | split_suits(by_suit).take(rows).astype(np.int64) << _SUIT
        | choice << _CHOICE
    )
    return features
