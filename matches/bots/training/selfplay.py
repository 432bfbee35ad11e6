"""Actor-critic self-play. The critic sees all hands; the policy that it trains does not."""

from itertools import product
from typing import NamedTuple

import numpy as np

from matches.bots.fast import facts
from matches.bots.fast.bits import SUITS, Floats, Ints, lanes
from matches.bots.fast.games import Games
from matches.bots.fast.opening import KINDS_OF_SUIT, TrickCount, kinds_of_suit, suit_shapes
from matches.bots.fast.policy import WAYS, Options, network_index, options, pick, softmax
from matches.rules.seats import SEATS

from .deals import practice_games
from .learner import NETWORKS, Learner

DEALS_PER_STEP = 768
_TRACE = 0.6  # how far a choice is judged by what really followed, rather than by the critic


class Choice(NamedTuple):
    learner: Learner
    seats: Ints
    options: Options
    inputs: Floats
    hidden: Floats
    chances: Floats
    picked: Ints


class Trick(NamedTuple):
    """`expected` is the critic's forecast of the tricks to come, by seat."""

    places: Ints
    inputs: Floats
    hidden: Floats
    expected: Floats
    choices: list[Choice]
    won: Ints


class SelfPlay:
    def __init__(self, seed: int) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self.actors = [Learner(64, WAYS, rng) for _ in range(NETWORKS)]
        self.critics = [Learner(32 * len(SEATS), len(SEATS), rng) for _ in range(2)]
        self.shapes = suit_shapes()
        size = KINDS_OF_SUIT * self.shapes.shape[1]
        self.moments, self.products = np.zeros((size, size)), np.zeros(size)
        self.count = TrickCount(np.zeros((KINDS_OF_SUIT, self.shapes.shape[1]), np.float32))

    def step(self, number: int, steps: int) -> None:
        """Play one batch of deals and learn from it. Learning and exploring slow as it goes."""
        left = 1 - number / steps
        no_trump = number % 4 == 3
        games = practice_games(DEALS_PER_STEP, self.count, self.rng, no_trump=no_trump)
        hands, critic = games.hands.copy(), self.critics[no_trump]
        tricks = [self._play_trick(games, critic) for _ in range(games.tricks_left)]

        following = np.zeros_like(tricks[0].expected)
        for trick in reversed(tricks):
            surprise = (trick.won + following - trick.expected).astype(np.float32)
            by_row = surprise.take(trick.places).T.repeat(len(SUITS), 0)
            critic.push(trick.inputs, trick.hidden, by_row)
            for choice in trick.choices:
                _reinforce(choice, surprise.take(choice.seats), 0.008 + 0.025 * left)
            following = trick.expected + _TRACE * surprise
        for choice in tricks[0].choices:
            choice.learner.step(0.0003 + 0.012 * left)
        critic.step(0.0003 + 0.003 * left)
        if number % 5 == 0:
            self._fit_count(hands, games)

    def _play_trick(self, games: Games, critic: Learner) -> Trick:
        places = np.array([games.at((games.turn + step) % len(SEATS)) for step in SEATS])
        inputs, hidden, scores = critic.network.layers(_open_facts(games, places))
        by_suit = scores.reshape(len(games), len(SUITS), -1).T
        expected = np.empty(places.shape, np.float32)
        expected.put(places, sum(by_suit.swapaxes(0, 1)) + games.tricks_left / len(SEATS))
        before = games.won.copy()
        choices = [self._play_card(games) for _ in SEATS]
        return Trick(places, inputs, hidden, expected, choices, games.won - before)

    def _play_card(self, games: Games) -> Choice:
        actor, choice = self.actors[network_index(games)], options(games)
        inputs, hidden, scores = actor.network.layers(choice.facts)
        chances = softmax(choice.spread(scores))
        picked, seats = pick(chances, self.rng), games.at(games.turn)
        games.play(choice.cards().take(games.at(picked)))
        return Choice(actor, seats, choice, inputs, hidden, chances, picked)

    def _fit_count(self, hands: Ints, games: Games) -> None:
        """Least squares from hands to their tricks, which slowly forgets early play."""
        shapes = np.zeros((*hands.shape, *self.count.weights.shape), np.float32)
        for seat, suit in product(SEATS, range(len(SUITS))):
            kind = kinds_of_suit(games.trump, seat == games.announcer)[suit]
            shapes[seat, :, kind] += self.shapes[lanes(hands[seat])[:, suit]]
        rows = shapes.reshape(hands.size, -1)
        self.moments = 0.998 * self.moments + rows.T @ rows
        self.products = 0.998 * self.products + rows.T @ games.won.ravel()
        weights = np.linalg.solve(self.moments + 3 * np.eye(len(self.moments)), self.products)
        self.count = TrickCount(weights.reshape(KINDS_OF_SUIT, -1).astype(np.float32))


def _reinforce(choice: Choice, advantage: Floats, exploration: float) -> None:
    chances = choice.chances
    logs = np.log(chances)
    direction = -chances * (advantage + exploration * (logs - (chances * logs).sum(0)))
    direction[choice.picked, np.arange(len(advantage))] += advantage
    choice.learner.push(choice.inputs, choice.hidden, choice.options.gather(direction))


def _open_facts(games: Games, places: Ints) -> Ints:
    """By `4 × deal + suit`: 32 facts for each hand, from the leader on. Trumps are suit 0."""
    hands = games.hands.take(places)
    numbers = facts.holdings(hands, (games.live ^ games.kupon) & ~hands)
    words = facts.OWN_FACTS.take(numbers)
    if games.trump:
        words |= (facts.KEY_FACTS.take(numbers[..., :1]) & 0xFF) << facts.HOLDING_BITS
        words[0, :, 0] |= 1 << 30
    shared = facts.deal_facts(games)
    words[0] |= 1 << 31
    words[1] |= (shared >> 2 & 1 | shared >> 3 & 2) << 30
    words[2] |= (shared >> 6 & 1 | shared >> 7 & 2) << 30
    return np.ascontiguousarray(words.reshape(len(SEATS), -1).T, np.uint32)
