"""Actor-critic self-play. The critic sees all hands; the policy that it trains does not."""

from itertools import product
from typing import NamedTuple

import numpy as np

from matches.bots.fast import features
from matches.bots.fast.bits import SUITS, Floats, Ints, split_suits
from matches.bots.fast.games import Games
from matches.bots.fast.holdings import holdings
from matches.bots.fast.opening import KINDS_OF_SUIT, HandEvaluator, kinds_of_suit, suit_shapes
from matches.bots.fast.policy import (
    ACTIONS_PER_SUIT,
    Options,
    network_index,
    options,
    sample_index,
    softmax,
)
from matches.rules.seats import SEATS

from .deals import training_games
from .learner import NETWORKS, Learner

DEALS_PER_STEP = 768
_LAMBDA = 0.6  # of TD(λ): how far a choice is judged by what followed, rather than by the critic


class Transition(NamedTuple):
    learner: Learner
    seats: Ints
    options: Options
    inputs: Floats
    hidden: Floats
    chances: Floats
    picked: Ints


class TrickRecord(NamedTuple):
    """`expected` is the critic's forecast of the tricks to come, by seat."""

    places: Ints
    inputs: Floats
    hidden: Floats
    expected: Floats
    choices: list[Transition]
    won: Ints


class SelfPlay:
    def __init__(self, seed: int) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self.actors = [Learner(64, ACTIONS_PER_SUIT, rng) for _ in range(NETWORKS)]
        self.critics = [Learner(32 * len(SEATS), len(SEATS), rng) for _ in range(2)]
        self.shapes = suit_shapes()
        size = KINDS_OF_SUIT * self.shapes.shape[1]
        self.moments, self.products = np.zeros((size, size)), np.zeros(size)
        self.evaluator = HandEvaluator(np.zeros((KINDS_OF_SUIT, self.shapes.shape[1]), np.float32))

    def step(self, number: int, steps: int) -> None:
        """Play one batch of deals and learn from it. Learning and exploring slow as it goes."""
        left = 1 - number / steps
        no_trump = number % 4 == 3
        games = training_games(DEALS_PER_STEP, self.evaluator, self.rng, no_trump=no_trump)
        hands, critic = games.hands.copy(), self.critics[no_trump]
        tricks = [self._play_trick(games, critic) for _ in range(games.tricks_left)]

        following = np.zeros_like(tricks[0].expected)
        for trick in reversed(tricks):
            advantage = (trick.won + following - trick.expected).astype(np.float32)
            by_row = advantage.take(trick.places).T.repeat(len(SUITS), 0)
            critic.accumulate(trick.inputs, trick.hidden, by_row)
            for choice in trick.choices:
                _reinforce(choice, advantage.take(choice.seats), 0.008 + 0.025 * left)
            following = trick.expected + _LAMBDA * advantage
        for choice in tricks[0].choices:
            choice.learner.step(0.0003 + 0.012 * left)
        critic.step(0.0003 + 0.003 * left)
        if number % 5 == 0:
            self._fit_evaluator(hands, games)

    def _play_trick(self, games: Games, critic: Learner) -> TrickRecord:
        places = np.array([games.at((games.turn + step) % len(SEATS)) for step in SEATS])
        inputs, hidden, logits = critic.network.layers(_critic_features(games, places))
        by_suit = logits.reshape(len(games), len(SUITS), -1).T
        expected = np.empty(places.shape, np.float32)
        expected.put(places, sum(by_suit.swapaxes(0, 1)) + games.tricks_left / len(SEATS))
        before = games.won.copy()
        choices = [self._play_card(games) for _ in SEATS]
        return TrickRecord(places, inputs, hidden, expected, choices, games.won - before)

    def _play_card(self, games: Games) -> Transition:
        actor, choice = self.actors[network_index(games)], options(games)
        inputs, hidden, logits = actor.network.layers(choice.features)
        chances = softmax(choice.spread(logits))
        picked, seats = sample_index(chances, self.rng), games.at(games.turn)
        games.play(choice.cards().take(games.at(picked)))
        return Transition(actor, seats, choice, inputs, hidden, chances, picked)

    def _fit_evaluator(self, hands: Ints, games: Games) -> None:
        """Least squares from hands to their tricks, which slowly forgets early play."""
        shapes = np.zeros((*hands.shape, *self.evaluator.weights.shape), np.float32)
        for seat, suit in product(SEATS, range(len(SUITS))):
            kind = kinds_of_suit(games.trump, seat == games.announcer)[suit]
            shapes[seat, :, kind] += self.shapes[split_suits(hands[seat])[:, suit]]
        rows = shapes.reshape(hands.size, -1)
        self.moments = 0.998 * self.moments + rows.T @ rows
        self.products = 0.998 * self.products + rows.T @ games.won.ravel()
        weights = np.linalg.solve(self.moments + 3 * np.eye(len(self.moments)), self.products)
        self.evaluator = HandEvaluator(weights.reshape(KINDS_OF_SUIT, -1).astype(np.float32))


def _reinforce(choice: Transition, advantage: Floats, entropy_bonus: float) -> None:
    chances = choice.chances
    logs = np.log(chances)
    direction = -chances * (advantage + entropy_bonus * (logs - (chances * logs).sum(0)))
    direction[choice.picked, np.arange(len(advantage))] += advantage
    choice.learner.accumulate(choice.inputs, choice.hidden, choice.options.gather(direction))


def _critic_features(games: Games, places: Ints) -> Ints:
    """By `4 × deal + suit`: 32 features for each hand, from the leader on. Trumps are suit 0."""
    hands = games.hands.take(places)
    numbers = holdings(hands, (games.live ^ games.kupon) & ~hands)
    words = features.OWN_FEATURES.take(numbers)
    if games.trump:
        words |= (features.KEY_FEATURES.take(numbers[..., :1]) & 0xFF) << features.HOLDING_BITS
        words[0, :, 0] |= 1 << 30
    shared = features.deal_features(games)
    words[0] |= 1 << 31
    words[1] |= (shared >> 2 & 1 | shared >> 3 & 2) << 30
    words[2] |= (shared >> 6 & 1 | shared >> 7 & 2) << 30
    return np.ascontiguousarray(words.reshape(len(SEATS), -1).T, np.uint32)
