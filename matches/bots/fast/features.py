"""128 binary features of playing from one suit, as the seat on turn knows them.

The learnt weights go by the order of these bits: after a change, train them again.
"""

import numpy as np

from matches.rules import MustBeat
from matches.rules.cards import RANKS

from .bits import (
    HIGHEST,
    SUIT_BITS,
    SUIT_ONES,
    SUITS,
    Ints,
    join_suits,
    lowest,
    split_suits,
    suit_mask,
)
from .games import HAS_LED, Games, seats_after
from .holdings import LENGTHS, LIVE, MINE, MIRRORED, holdings, word

POLICY_FEATURES = 128

_HOLDING_BITS = 21
_KEY_SUIT_BITS = 13


def _holding_features() -> tuple[Ints, Ints, Ints, Ints, Ints]:
    live, mine, length = LIVE, MINE, LENGTHS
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
    outline = word(
        (
            *(masters >= n for n in (1, 2, 3)),
            *(length == n for n in (0, 1, 2)),
            length >= 4,
            (mine & 3 == 2) & (length > 1),
            mine & 7 == 6,
            mine & 7 == 5,
            (length > 0) & (unseen == 0),
            length > unseen,
            bottom[0],
            (length > 0) & (mine & 7 == 0),
        )
    )
    return own, key, small_cards, masters, outline.astype(np.uint16)


_OWN_FEATURES, _KEY_FEATURES, _SMALL_CARDS, _MASTERS, _OUTLINES = _holding_features()
_AT_LEAST = np.array([(1 << min(count, 4)) - 1 for count in range(64)])
_ROOM = word(np.arange(len(RANKS) + 1) >= n for n in (1, 2, 3, 4, 6)).astype(np.uint16)

# Where each group of features starts.
_SUIT = _HOLDING_BITS + _KEY_SUIT_BITS  # 4 bits
_CHOICE = _SUIT + 4  # 6 bits: the small cards for a lead, else the winners and what beats them
_TABLE = _CHOICE + 6  # 7 bits
_SIDE_MASTERS = _TABLE + 7  # 4 bits
_DEAL = _SIDE_MASTERS + 4  # 9 bits


def _deal_features(games: Games) -> int:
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
    """Two words for each row, which is `4 × deal + suit`.

    The key suit is trumps, or else the seat's longest.
    """
    unseen, trumps = games.unseen(hand), suit_mask(games.trump)
    numbers = holdings(hand, unseen)
    if games.is_misere:
        numbers = MIRRORED.take(numbers)
    following = seats_after(games.turn)
    next_seat, last_seat = games.at(following), games.at(seats_after(following))
    next_voids, last_voids = games.voids.take(next_seat), games.voids.take(last_seat)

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
        _KEY_FEATURES.take(key_numbers) << _HOLDING_BITS
        | table << _TABLE
        | _AT_LEAST.take(side_masters) << _SIDE_MASTERS
        | np.int64(_deal_features(games)) << _DEAL
    )
    by_suit = (
        1 << SUIT_BITS * key
        | (games.led & SUIT_ONES << 1 if games.cards_in_trick else 0)
        | next_voids & SUIT_ONES << 2
        | last_voids & SUIT_ONES << 3
    )
    own = numbers.take(rows)
    if games.cards_in_trick:
        if games.is_misere:
            threats = split_suits(unseen & ~games.beaters).take(rows)
        else:
            threats = split_suits(unseen & games.beaters).take(rows) & -lowest(winners)
        choice = _AT_LEAST.take(np.bitwise_count(winners)) & 7
        choice |= (_AT_LEAST.take(np.bitwise_count(threats)) & 7) << 3
    else:
        choice = _SMALL_CARDS.take(own)
    features = np.empty((len(rows), 2), np.int64)
    features[:, 0] = (
        by_deal.take(rows >> 2)
        | _OWN_FEATURES.take(own)
        | split_suits(by_suit).take(rows).astype(np.int64) << _SUIT
        | choice << _CHOICE
    )

    history = _history(games, unseen, next_seat) | _history(games, unseen, last_seat) << 8
    outlines = _OUTLINES.take(numbers)
    outlines |= split_suits((next_voids & SUIT_ONES | last_voids & SUIT_ONES << 1) << 14)
    outlines.put(key_rows, 0)
    context = split_suits(features)[:, 1]
    context[:, 0], context[:, 1] = history.take(rows), history.take(key_rows).take(rows >> 2)
    context[:, 2], context[:, 3] = (each.take(rows) for each in _in_other_suits(outlines))
    return features


def _history(games: Games, unseen: Ints, seats: Ints) -> Ints:
    """By deal and suit, eight features of what an opponent's play suggests that it holds."""
    tells, out = games.tells.take(seats), split_suits(unseen)
    likely = split_suits(unseen & ~tells)
    features: Ints = (
        _ROOM.take(np.bitwise_count(likely))
        | (likely & HIGHEST.take(out) != 0) * np.uint16(1 << 5)
        | (likely & lowest(out) != 0) * np.uint16(1 << 6)
        | split_suits(tells & HAS_LED) >> len(RANKS) - 7
    )
    return features


def _in_other_suits(outlines: Ints) -> tuple[Ints, Ints]:
    """By deal and suit: the features that one of the other suits has, and that two have."""
    packed = join_suits(outlines).view(np.uint64)
    a, b, c = (packed << shift | packed >> 64 - shift for shift in (16, 32, 48))
    return split_suits(a | b | c), split_suits(a & b | c & (a | b))
