"""The learnt instinct that plays the imagined deals out. It sees only what its seat may know."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from matches.rules import Card

from .bits import BIT, HIGHEST, LANE_BITS, SUITS, Flags, Floats, Ints, lanes, lowest
from .facts import suit_facts
from .games import Games

WAYS = 4  # to play from a suit: see `options`
OPTIONS = WAYS * len(SUITS)

_ROWS_IN_CACHE = 768
_IMPOSSIBLE = -1e4
_EXTREME = 80  # a score whose odds still fit a float32


class Network(NamedTuple):
    """Facts, through one rectified layer, to scores."""

    inner: Floats
    outer: Floats

    def layers(self, facts: Ints) -> tuple[Floats, Floats, Floats]:
        bits = np.unpackbits(facts.view(np.uint8), bitorder="little")
        inputs = bits.reshape(len(facts), -1).astype(np.float32)
        hidden = inputs @ self.inner
        np.maximum(hidden, np.zeros_like(hidden), out=hidden)
        return inputs, hidden, hidden @ self.outer

    def scores(self, facts: Ints, wanted: Flags) -> Floats:
        """By row and output; 0 in the rows that are not wanted."""
        rows = np.flatnonzero(wanted)
        scores = np.zeros((len(facts), self.outer.shape[1]), np.float32)
        for start in range(0, len(rows), _ROWS_IN_CACHE):
            some = rows[start : start + _ROWS_IN_CACHE]
            scores[some] = self.layers(facts.take(some))[2]
        return scores


class Options(NamedTuple):
    """Four cards from each suit that may be played. A row is `4 × deal + suit`."""

    deals: int
    rows: Ints
    ways: Ints  # by way and row: a card within its lane
    facts: Ints
    unforced: Flags  # by row: whether the deal offers more than one card

    def spread(self, scores: Floats) -> Floats:
        """From scores by row and way to scores by option and deal."""
        spread = np.full((len(SUITS), WAYS, self.deals), _IMPOSSIBLE, np.float32)
        spread[self.rows & 3, :, self.rows >> 2] = scores
        return spread.reshape(OPTIONS, self.deals)

    def gather(self, by_option: Floats) -> Floats:
        """The reverse of `spread`."""
        return by_option.reshape(len(SUITS), WAYS, -1)[self.rows & 3, :, self.rows >> 2]

    def cards(self) -> Ints:
        """By option and deal; 0 for an impossible option."""
        cards = np.zeros((len(SUITS), WAYS, self.deals), np.int64)
        cards[self.rows & 3, :, self.rows >> 2] = (self.ways << LANE_BITS * (self.rows & 3)).T
        return cards.reshape(OPTIONS, self.deals)

    def best(self, scores: Floats) -> Ints:
        """Each deal's card with the highest of the scores."""
        # With the card in the low bits of its score, one maximum finds both.
        ranked = (scores.T * 2**14).astype(np.int64) << 18 | self.ways << 2 | self.rows & 3
        top = np.full(self.deals, np.iinfo(np.int64).min)
        np.maximum.at(top, self.rows >> 2, reduce(np.maximum, ranked))
        cards: Ints = (top >> 2 & 0xFFFF) << LANE_BITS * (top & 3)
        return cards


def options(games: Games) -> Options:
    """To lead: lowest, top three. To follow: lowest, cheapest winner, top two winners."""
    hand = games.hand()
    legal = games.legal(hand)
    rows = np.flatnonzero(lanes(legal) != 0)
    cards = lanes(legal).take(rows)
    winners = cards & lanes(games.beaters).take(rows) if games.position else cards
    low, best = lowest(cards), HIGHEST.take(winners)
    second = HIGHEST.take(winners ^ best)
    middle = lowest(winners) if games.position else HIGHEST.take(winners ^ best ^ second)
    ways = np.maximum((low, middle, np.maximum(second, middle), best), low)
    has_other_suits = legal.take(rows >> 2) != cards.astype(np.int64) << LANE_BITS * (rows & 3)
    unforced = has_other_suits | (low != ways[-1])
    return Options(len(games), rows, ways, suit_facts(games, hand, rows, winners), unforced)


def softmax(scores: Floats) -> Floats:
    """Chances along the first axis."""
    odds = np.exp((scores - scores.max(0)).clip(-60))
    chances: Floats = odds / odds.sum(0)
    return chances


def pick(chances: Floats, rng: np.random.Generator) -> Ints:
    """One index along the first axis for each column."""
    totals = chances.cumsum(0)
    picked: Ints = (totals < totals[-1] * rng.uniform(1e-9, 1, chances.shape[1])).sum(0)
    return picked


def network_index(games: Games) -> int:
    """A style has a network for each place in the trick: three with trumps, then three without."""
    return games.position + 3 * (games.trump is None)


@dataclass(frozen=True)
class Policy:
    """Two styles: `sharp` is learnt by self-play, and `plain` goes by rules of thumb."""

    sharp: Sequence[Network]
    plain: Sequence[Network]

    def best_cards(self, games: Games) -> Ints:
        """Each seat plays in the style that `games.plain` gives it."""
        if games.tricks_left == 1:
            return games.hand()
        choice, index = options(games), network_index(games)
        is_plain = games.plain.take(games.at(games.turn)).take(choice.rows >> 2)
        scores = self.sharp[index].scores(choice.facts, choice.unforced & ~is_plain)
        scores += self.plain[index].scores(choice.facts, choice.unforced & is_plain)
        return choice.best(scores)

    def scored_cards(self, games: Games) -> tuple[Ints, Floats]:
        """Cards and their scores in the sharp style, by option and deal."""
        choice = options(games)
        scores = self.sharp[network_index(games)].scores(choice.facts, choice.unforced)
        return choice.cards(), choice.spread(scores)

    def chances_of(self, games: Games, card: Card, sharpness: float) -> Floats:
        """By style (sharp, plain) and deal: the chance of this card or its equal.

        The card must be legal in every deal.
        """
        choice, index, lane = options(games), network_index(games), SUITS.index(card.suit)
        in_suit = np.flatnonzero(choice.rows & 3 == lane)
        cards = choice.ways.take(in_suit, 1).astype(np.int64) << LANE_BITS * lane
        equal = games.are_equal(cards, np.array([BIT[card]]))
        chances = []
        for style, scale in ((self.sharp, sharpness), (self.plain, 1)):
            scores = style[index].scores(choice.facts, choice.unforced).T
            odds = np.exp((scale * scores).clip(-_EXTREME, _EXTREME), order="C")
            totals = np.bincount(choice.rows >> 2, odds.sum(0))
            chances.append((odds.take(in_suit, 1) * equal).sum(0) / totals)
        return np.array(chances)

    def play_out(self, games: Games) -> Ints:
        """Finish the deals. Returns the tricks by seat."""
        while not games.over:
            games.play(self.best_cards(games))
        return games.won
