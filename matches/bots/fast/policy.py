"""The rollout policy, which plays determinizations out. It sees only what its seat may know."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from matches.rules import Card

from . import misere
from .bits import BIT, HIGHEST, SUIT_BITS, SUITS, Flags, Floats, Ints, lowest, split_suits
from .features import suit_features
from .games import Games

ACTIONS_PER_SUIT = 4  # to play from a suit: see `options`
OPTIONS = ACTIONS_PER_SUIT * len(SUITS)

_ROWS_IN_CACHE = 768
_IMPOSSIBLE = -1e4
_EXTREME = 80  # a logit whose odds still fit a float32


class Network(NamedTuple):
    """Features, through one ReLU layer, to logits."""

    hidden_layer: Floats
    output_layer: Floats

    def layers(self, features: Ints) -> tuple[Floats, Floats, Floats]:
        bits = np.unpackbits(features.view(np.uint8), bitorder="little")
        inputs = bits.reshape(len(features), -1).astype(np.float32)
        hidden = inputs @ self.hidden_layer
        np.maximum(hidden, np.zeros_like(hidden), out=hidden)
        return inputs, hidden, hidden @ self.output_layer

    def logits(self, features: Ints, wanted: Flags) -> Floats:
        """By row and output; 0 in the rows that are not wanted."""
        rows = np.flatnonzero(wanted)
        logits = np.zeros((len(features), self.output_layer.shape[1]), np.float32)
        for start in range(0, len(rows), _ROWS_IN_CACHE):
            some = rows[start : start + _ROWS_IN_CACHE]
            logits[some] = self.layers(features.take(some))[2]
        return logits


class Options(NamedTuple):
    """Four cards from each suit that may be played. A row is `4 × deal + suit`."""

    deals: int
    rows: Ints
    actions: Ints  # by action and row: a card within its suit's bits
    features: Ints
    unforced: Flags  # by row: whether the deal offers more than one card

    def spread(self, logits: Floats) -> Floats:
        """From logits by row and action to logits by option and deal."""
        spread = np.full((len(SUITS), ACTIONS_PER_SUIT, self.deals), _IMPOSSIBLE, np.float32)
        spread[self.rows & 3, :, self.rows >> 2] = logits
        return spread.reshape(OPTIONS, self.deals)

    def gather(self, by_option: Floats) -> Floats:
        """The reverse of `spread`."""
        return by_option.reshape(len(SUITS), ACTIONS_PER_SUIT, -1)[self.rows & 3, :, self.rows >> 2]

    def cards(self) -> Ints:
        """By option and deal; 0 for an impossible option."""
        cards = np.zeros((len(SUITS), ACTIONS_PER_SUIT, self.deals), np.int64)
        cards[self.rows & 3, :, self.rows >> 2] = (self.actions << SUIT_BITS * (self.rows & 3)).T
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
    """To lead: lowest, top three. To follow: lowest, cheapest winner, top two winners."""
    hand = games.hand()
    legal = games.legal(hand)
    rows = np.flatnonzero(split_suits(legal) != 0)
    cards = split_suits(legal).take(rows)
    winners = cards & split_suits(games.beaters).take(rows) if games.cards_in_trick else cards
    low, best = lowest(cards), HIGHEST.take(winners)
    second = HIGHEST.take(winners ^ best)
    middle = lowest(winners) if games.cards_in_trick else HIGHEST.take(winners ^ best ^ second)
    actions = np.maximum((low, middle, np.maximum(second, middle), best), low)
    has_other_suits = legal.take(rows >> 2) != cards.astype(np.int64) << SUIT_BITS * (rows & 3)
    unforced = has_other_suits | (low != actions[-1])
    return Options(len(games), rows, actions, suit_features(games, hand, rows, winners), unforced)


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


def network_index(games: Games) -> int:
    """A policy has a network for each place in the trick: three with trumps, then three without."""
    return games.cards_in_trick + 3 * (games.trump is None)


@dataclass(frozen=True)
class RolloutPolicy:
    """Two policies: one learnt by self-play, and one that imitates rules of thumb.

    Neither has learnt misère, where both go by the rules of thumb themselves.
    """

    self_play: Sequence[Network]
    imitation: Sequence[Network]

    def best_cards(self, games: Games) -> Ints:
        """Each seat follows the policy that `games.imitates` gives it."""
        if games.tricks_left == 1:
            return games.hand()
        if games.is_misere:
            cards, logits = misere.card_logits(games)
            return cards.take(games.at(logits.argmax(0)))
        choice, index = options(games), network_index(games)
        imitates = games.imitates.take(games.at(games.turn)).take(choice.rows >> 2)
        logits = self.self_play[index].logits(choice.features, choice.unforced & ~imitates)
        logits += self.imitation[index].logits(choice.features, choice.unforced & imitates)
        return choice.best(logits)

    def card_logits(self, games: Games) -> tuple[Ints, Floats]:
        """Cards and their logits under the self-play policy, by option and deal."""
        if games.is_misere:
            return misere.card_logits(games)
        choice = options(games)
        logits = self.self_play[network_index(games)].logits(choice.features, choice.unforced)
        return choice.cards(), choice.spread(logits)

    def chances_of(self, games: Games, card: Card, inverse_temperature: float) -> Floats:
        """By policy (self-play, imitation) and deal: the chance of this card or its equal.

        The card must be legal in every deal.
        """
        if games.is_misere:
            cards, logits = misere.card_logits(games)
            equal = games.are_equal(cards, np.array([BIT[card]]))
            scales = inverse_temperature, 1
            return np.array([(softmax(scale * logits) * equal).sum(0) for scale in scales])
        choice, index, suit = options(games), network_index(games), SUITS.index(card.suit)
        in_suit = np.flatnonzero(choice.rows & 3 == suit)
        cards = choice.actions.take(in_suit, 1).astype(np.int64) << SUIT_BITS * suit
        equal = games.are_equal(cards, np.array([BIT[card]]))
        chances = []
        for networks, scale in ((self.self_play, inverse_temperature), (self.imitation, 1)):
            logits = networks[index].logits(choice.features, choice.unforced).T
            odds = np.exp((scale * logits).clip(-_EXTREME, _EXTREME), order="C")
            totals = np.bincount(choice.rows >> 2, odds.sum(0))
            chances.append((odds.take(in_suit, 1) * equal).sum(0) / totals)
        return np.array(chances)

    def rollout(self, games: Games) -> Ints:
        """Finish the deals. Returns the tricks by seat."""
        while not games.over:
            games.play(self.best_cards(games))
        return games.won
