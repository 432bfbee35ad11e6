"""The learnt instinct that plays the imagined deals out. It sees only what its seat may know."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .bits import HIGHEST, LANE_BITS, SUITS, Flags, Floats, Ints, either, lanes, lowest
from .facts import suit_facts
from .games import Games

WAYS = 3  # to play from a suit: low, middle, high
OPTIONS = WAYS * len(SUITS)

_ROWS_IN_CACHE = 768
_IMPOSSIBLE = -1e4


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
    """Three cards from each suit that may be played. A row is `4 × deal + suit`."""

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
        np.maximum.at(top, self.rows >> 2, np.maximum(np.maximum(ranked[0], ranked[1]), ranked[2]))
        cards: Ints = (top >> 2 & 0xFFFF) << LANE_BITS * (top & 3)
        return cards


def options(games: Games) -> Options:
    """To lead: lowest, second highest, highest. To follow: lowest, cheapest winner, top winner."""
    hand = games.hand()
    legal = games.legal(hand)
    rows = np.flatnonzero(lanes(legal) != 0)
    cards = lanes(legal).take(rows)
    low = lowest(cards)
    if games.position:
        winners = cards & lanes(games.beaters).take(rows)
        middle, high = lowest(winners), HIGHEST.take(winners)
    else:
        high = HIGHEST.take(cards)
        middle = HIGHEST.take(cards ^ high)
    ways = np.array((low, either(middle, low), either(high, low)))
    has_other_suits = legal.take(rows >> 2) != cards.astype(np.int64) << LANE_BITS * (rows & 3)
    unforced = has_other_suits | (ways[0] != ways[2])
    return Options(len(games), rows, ways, suit_facts(games, hand, rows, middle), unforced)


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

    def chances_of(self, games: Games, played: Ints, sharpness: float) -> Floats:
        """By style (sharp, plain) and deal: the chance of this card or its equal."""
        choice, index = options(games), network_index(games)
        equal = games.are_equal(choice.cards(), played)
        scores = self.sharp[index].scores(choice.facts, choice.unforced) * sharpness
        both = (scores, self.plain[index].scores(choice.facts, choice.unforced))
        return np.array([(softmax(choice.spread(each)) * equal).sum(0) for each in both])

    def play_out(self, games: Games) -> Ints:
        """Finish the deals. Returns the tricks by seat."""
        while not games.over:
            games.play(self.best_cards(games))
        return games.won
