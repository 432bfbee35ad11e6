"""The rollout policy, which plays determinizations out. It sees only what its seat may know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from .bits import (
    HIGHEST,
    SUIT_BITS,
    SUITS,
    Flags,
    Floats,
    Ints,
    either,
    lowest,
    split_suits,
)
from .features import suit_features
from .games import Games, Mode
from .network import Network
from .value import from_leader, tricks_to_come, value_features

ACTIONS_PER_SUIT = 4  # to play from a suit: see `options`
OPTIONS = ACTIONS_PER_SUIT * len(SUITS)

_IMPOSSIBLE = -1e4
_EXTREME = 80  # a logit whose odds still fit a float32


class Options(NamedTuple):
    """Four cards from each suit that may be played. A row is `4 × deal + suit`."""

    deals: int
    rows: Ints
    actions: Ints  # by action and row: a card within its suit's bits
    features: Ints
    unforced: Flags  # by row: whether the deal offers more than one card

    def logits(self, network: Network, wanted: Flags | bool = True) -> Floats:
        """By row and action; 0 where there is no choice, and in the rows that are not wanted."""
        rows = np.flatnonzero(self.unforced & wanted)
        logits = np.zeros((len(self.rows), ACTIONS_PER_SUIT), np.float32)
        if len(rows):
            # Nearly half the rows repeat another. Sorting brings them together, to be run once.
            rows = rows.take((self.features[:, 0] + self.features[:, 1]).take(rows).argsort())
            features, is_new = self.features.take(rows, 0), np.ones(len(rows), bool)
            is_new[1:] = np.logical_or(*(features[1:] != features[:-1]).T)
            outputs = network.outputs(features.compress(is_new, 0))
            logits[rows] = outputs.take(is_new.cumsum() - 1, 0)
        return logits

    def chances(self, logits: Floats) -> Floats:
        """By row and action: the softmax over each deal's options."""
        odds = np.exp(logits.clip(-_EXTREME / 2, _EXTREME / 2))
        chances: Floats = odds / self.deal_totals(odds)
        return chances

    def deal_totals(self, values: Floats) -> Floats:
        """From values by row and action, a column with the total of each row's deal."""
        totals = np.bincount(self.rows >> 2, values @ np.ones(ACTIONS_PER_SUIT, np.float32))
        return totals.astype(np.float32).take(self.rows >> 2)[:, None]

    def row_cards(self) -> Ints:
        """By action and row, as whole masks."""
        return self.actions.astype(np.int64) << SUIT_BITS * (self.rows & 3)

    def spread(self, logits: Floats) -> Floats:
        """From logits by row and action to logits by option and deal."""
        spread = np.full((len(SUITS), ACTIONS_PER_SUIT, self.deals), _IMPOSSIBLE, np.float32)
        spread[self.rows & 3, :, self.rows >> 2] = logits
        return spread.reshape(OPTIONS, self.deals)

    def cards(self) -> Ints:
        """By option and deal; 0 for an impossible option."""
        cards = np.zeros((len(SUITS), ACTIONS_PER_SUIT, self.deals), np.int64)
        cards[self.rows & 3, :, self.rows >> 2] = self.row_cards().T
        return cards.reshape(OPTIONS, self.deals)

    def best(self, logits: Floats) -> Ints:
        """Each deal's card with the highest logit."""
        # With the card in the low bits of its logit, one maximum finds both.
        ranked = (logits.T * 2**14).astype(np.int64) << 18 | self.actions << 2 | self.rows & 3
        top = np.full(self.deals, np.iinfo(np.int64).min)
        np.maximum.at(top, self.rows >> 2, reduce(np.maximum, ranked))
        cards: Ints = (top >> 2 & 0xFFFF) << SUIT_BITS * (top & 3)
        return cards


def options(games: Games) -> Options:
    hand = games.hand()
    legal = games.legal(hand)
    rows = np.flatnonzero(split_suits(legal) != 0)
    cards = split_suits(legal).take(rows)
    winners = cards & split_suits(games.beaters).take(rows) if games.cards_in_trick else cards
    actions = (_to_lose if games.is_misere else _to_win)(cards, winners, not games.cards_in_trick)
    has_other_suits = legal.take(rows >> 2) != cards.astype(np.int64) << SUIT_BITS * (rows & 3)
    unforced = has_other_suits | (actions[0] != actions[-1])
    return Options(len(games), rows, actions, suit_features(games, hand, rows, winners), unforced)


def _to_win(cards: Ints, winners: Ints, leads: bool) -> Ints:
    """To lead: lowest, top three. To follow: lowest, cheapest winner, top two winners."""
    low, best = lowest(cards), HIGHEST.take(winners)
    second = HIGHEST.take(winners ^ best)
    middle = HIGHEST.take(winners ^ best ^ second) if leads else lowest(winners)
    actions: Ints = np.maximum((low, middle, np.maximum(second, middle), best), low)
    return actions


def _to_lose(cards: Ints, winners: Ints, leads: bool) -> Ints:
    """To lead: bottom two, top two. To follow: both ends, highest duck, cheapest winner."""
    low, high = lowest(cards), HIGHEST.take(cards)
    second = HIGHEST.take(cards ^ high)
    middle: tuple[Ints, Ints]
    if leads:
        middle = lowest(cards ^ low), second
    else:
        middle = HIGHEST.take(cards ^ winners), either(lowest(winners), second)
    actions: Ints = np.maximum((low, *middle, high), low)
    return actions


def softmax(logits: Floats) -> Floats:
    """Chances along the first axis."""
    odds = np.exp((logits - logits.max(0)).clip(-60))
    chances: Floats = odds / odds.sum(0)
    return chances


def sample_index(chances: Floats, rng: np.random.Generator) -> Ints:
    """One index along the first axis for each column."""
    totals = chances.cumsum(0)
    picked: Ints = (totals < totals[-1] * rng.uniform(1e-9, 1, chances.shape[1])).sum(0)
    return picked


class Networks(NamedTuple):
    """What is learnt for one `Mode`. A policy has a network for each place in the trick."""

    self_play: Sequence[Network]
    imitation: Sequence[Network]
    value: Network


@dataclass(frozen=True)
class RolloutPolicy:
    """Two policies: one learnt by self-play, and one that imitates the club player."""

    by_mode: Mapping[Mode, Networks]

    def best_cards(self, games: Games) -> Ints:
        """Each seat follows the policy that `games.imitates` gives it."""
        if games.tricks_left == 1:
            return games.hand()
        choice, (self_play, imitation) = options(games), self._on_turn(games)
        imitates = games.imitates.take(games.at(games.turn)).take(choice.rows >> 2)
        return choice.best(choice.logits(self_play, ~imitates) + choice.logits(imitation, imitates))

    def card_logits(self, games: Games) -> tuple[Ints, Floats]:
        """Cards and their logits under the self-play policy, by option and deal."""
        choice = options(games)
        return choice.cards(), choice.spread(choice.logits(self._on_turn(games)[0]))

    def rollout(self, games: Games) -> Ints:
        """Finish the deals. Returns the tricks by seat."""
        while not games.over:
            games.play(self.best_cards(games))
        return games.won

    def forecast(self, games: Games, tricks_left: int) -> Floats:
        """Play on to so many tricks from the end, and let the value network guess the rest."""
        while games.cards_in_trick or games.tricks_left > tricks_left:
            games.play(self.best_cards(games))
        places = from_leader(games)
        outputs = self.by_mode[games.mode].value.outputs(value_features(games, places))
        return games.won + tricks_to_come(games, places, outputs)

    def _on_turn(self, games: Games) -> tuple[Network, Network]:
        networks, place = self.by_mode[games.mode], games.cards_in_trick
        return networks.self_play[place], networks.imitation[place]
