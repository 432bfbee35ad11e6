"""The value network: from all three hands, between tricks, the tricks that each has to come."""

import numpy as np

from matches.rules import MustBeat
from matches.rules.cards import RANKS
from matches.rules.seats import SEATS

from .bits import SUITS, Floats, Ints
from .games import Games
from .holdings import LENGTHS, MINE, MIRRORED, holdings, word

VALUE_FEATURES = 64
VALUE_POOLED = 2  # layers that judge each suit alone

_HAND_BITS = 17
_HOLDING = word((*(MINE >> place & 1 for place in range(10)), *(n <= LENGTHS for n in range(1, 8))))
_TRUMP_LENGTH = word(np.arange(len(RANKS) + 1) >= n for n in (1, 2, 4))
_TRUMPS = _HAND_BITS * len(SEATS)  # 3 bits for each hand
_IS_TRUMP = _TRUMPS + 3 * len(SEATS)  # then 3 bits for the rules


def from_leader(games: Games) -> Ints:
    """By place in the coming trick and deal: where that seat is found in an array by seat."""
    return np.array([games.at((games.turn + step) % len(SEATS)) for step in SEATS])


def value_features(games: Games, places: Ints) -> Ints:
    """By `4 × deal + suit`: who holds its highest cards, or in misère its lowest, and how many."""
    hands, rules = games.hands.take(places), games.rules
    numbers = holdings(hands, (games.live ^ games.kupon) & ~hands)
    held = _HOLDING.take(MIRRORED.take(numbers) if games.is_misere else numbers)
    words: Ints = held[0] | held[1] << _HAND_BITS | held[2] << 2 * _HAND_BITS
    if games.trump:
        suit = SUITS.index(games.trump)
        lengths = _TRUMP_LENGTH.take(LENGTHS.take(numbers[..., suit]))
        words |= (lengths[0] | lengths[1] << 3 | lengths[2] << 6)[:, None] << _TRUMPS
        words[:, suit] |= 1 << _IS_TRUMP
    obligations = (
        bool(games.trump) and rules.must_trump,
        bool(games.trump) and rules.must_beat is not MustBeat.NEVER,
        rules.must_beat is MustBeat.ALWAYS,
    )
    words |= word(obligations) << _IS_TRUMP + 1
    return words.ravel()


def tricks_to_come(games: Games, places: Ints, outputs: Floats) -> Floats:
    """By seat and deal. The network's outputs are differences from an even share."""
    tricks = np.empty(places.shape, np.float32)
    tricks.put(places, outputs.T + games.tricks_left / len(SEATS))
    return tricks
