"""The rules of thumb of `matches.bots.misere`, for many deals at once."""

from functools import cache
from itertools import product

import numpy as np

from matches.bots.danger import chance_to_hold, risk
from matches.bots.misere import HOPELESS, SHEDS_HIGH, SHORT_SUIT
from matches.rules import MustBeat
from matches.rules.cards import RANKS
from matches.rules.seats import SEATS

from .bits import FULL_SUIT, HIGHEST, SUIT_BITS, SUITS, Floats, Ints, either, lowest, split_suits
from .games import Games, seats_after
from .holdings import holdings

_LOGITS_PER_TRICK = 25
_SECOND_CHOICE = -4  # the logit of the other end of a suit
_IMPOSSIBLE = -1e4
_COUNTS = range(len(RANKS) + 1)
_SHIFTS = SUIT_BITS * np.arange(len(SUITS))


def card_logits(games: Games) -> tuple[Ints, Floats]:
    """By option and deal: in each suit the card that the rules of thumb name, and its far end."""
    hand = games.hand()
    unseen, legal = games.unseen(hand), split_suits(games.legal(hand))
    low, high = lowest(legal), HIGHEST.take(legal)
    holds = _chance_to_hold(games, low, split_suits(unseen))
    first = np.where(holds < HOPELESS, low, high)
    if games.cards_in_trick:
        ducking = HIGHEST.take(legal & ~split_suits(games.beaters))
        first, appeal = either(ducking, first), _relief().take(holdings(hand, unseen))
    else:
        appeal = SHORT_SUIT / np.bitwise_count(legal).clip(1) - holds
    second = np.where(first == low, high, low)
    logits = np.where(legal, _LOGITS_PER_TRICK * appeal, _IMPOSSIBLE).T
    cards = (np.array((first, second), np.int64) << _SHIFTS).swapaxes(1, 2)
    return np.vstack(tuple(cards)), np.vstack((logits, logits + _SECOND_CHOICE))


@cache
def burial_values() -> Floats:
    """For every holding in a suit, before the play: the higher, the fewer tricks it will take."""
    held = np.arange(FULL_SUIT + 1)
    numbers = holdings(held, held ^ FULL_SUIT)[:, 0]
    values: Floats = SHORT_SUIT / (np.bitwise_count(held) + 1) - _by_holding()[0].take(numbers)
    return values


def _chance_to_hold(games: Games, cards: Ints, unseen: Ints) -> Floats:
    followers, seats = np.zeros(cards.shape, np.intp), games.turn
    for _ in range(len(SEATS) - 1 - games.cards_in_trick):
        seats = seats_after(seats)
        followers += split_suits(games.voids.take(games.at(seats))) == 0
    below, above = np.bitwise_count(unseen & cards - 1), np.bitwise_count(unseen & -cards)
    table = _holding_chances(games.rules.must_beat is MustBeat.ALWAYS)
    chances: Floats = table.take((followers * len(_COUNTS) + below) * len(_COUNTS) + above)
    return chances


@cache
def _holding_chances(must_beat: bool) -> Floats:
    cases = product(range(len(SEATS)), _COUNTS, _COUNTS)
    return np.array([chance_to_hold(b, a, followers, must_beat) for followers, b, a in cases])


@cache
def _relief() -> Floats:
    dangers, lengths, below_highest = _by_holding()
    relief: Floats = dangers / lengths.clip(1) + SHEDS_HIGH * below_highest
    return relief


@cache
def _by_holding() -> tuple[Floats, Ints, Ints]:
    """By a holding's number: its danger, its length, and the unseen cards below its highest."""
    risks = np.zeros((len(_COUNTS),) * 3)
    for case in product(_COUNTS[1:], _COUNTS, _COUNTS):
        if sum(case) <= len(RANKS):
            risks[case] = risk(*case)
    number = np.arange(2 * (FULL_SUIT + 1)).clip(1)
    live = np.frexp(number)[1] - 1
    unseen = live - np.bitwise_count(number) + 1
    dangers = np.zeros(len(number))
    turn, below, below_highest = np.zeros((3, len(number)), np.int64)
    for place in reversed(range(len(RANKS))):
        is_live, is_mine = place < live, (place < live) & (number >> place & 1 == 1)
        turn += is_mine
        below += is_live & ~is_mine
        dangers += is_mine * risks[turn, below, unseen - below]
        below_highest = np.where(is_mine, below, below_highest)
    return dangers, turn, below_highest
