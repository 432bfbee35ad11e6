"""Actor-critic self-play. The critic sees all hands; the policy that it trains does not."""

from itertools import product
from typing import NamedTuple

import numpy as np

from matches.bots.fast.bits import SUITS, Floats, Ints, split_suits
from matches.bots.fast.features import POLICY_FEATURES
from matches.bots.fast.games import Games, Mode
from matches.bots.fast.opening import KINDS_OF_SUIT, HandEvaluator, kinds_of_suit, suit_shapes
from matches.bots.fast.policy import ACTIONS_PER_SUIT, Options, options
from matches.bots.fast.value import (
    VALUE_FEATURES,
    VALUE_POOLED,
    from_leader,
    tricks_to_come,
    value_features,
)
from matches.rules.seats import SEATS

from .deals import training_games
from .learner import Learner

DEALS_PER_STEP = 256
_POLICY_SIZES = (POLICY_FEATURES, 128, 64, 32, ACTIONS_PER_SUIT)
_VALUE_SIZES = (VALUE_FEATURES, 128, 128, 96, len(SEATS))
_LAMBDA = 0.4  # of TD(λ): how far a choice is judged by what followed, rather than by the critic
_RATE = 0.005
_VALUE_RATE = 0.002
_COOLDOWN = 0.5  # the share of the steps, at the end, in which the rates fall to 0
_STEPS_PER_FIT = 10  # of the hand evaluator


class Transition(NamedTuple):
    """`activations` are of the unforced rows. `picked` indexes the flattened `chances`."""

    seats: Ints
    options: Options
    activations: list[Floats]
    chances: Floats
    picked: Ints


class TrickRecord(NamedTuple):
    """`expected` is the critic's forecast of the tricks to come, by seat."""

    places: Ints
    activations: list[Floats]
    expected: Floats
    choices: list[Transition]
    won: Ints


class SelfPlay:
    """The whole state of one mode's training, so that a pickle of it can resume."""

    def __init__(self, mode: Mode, steps: int, seed: int) -> None:
        self.mode, self.steps, self.done = mode, steps, 0
        self.rng = rng = np.random.default_rng((seed, mode))
        self.actors = [Learner(_POLICY_SIZES, rng) for _ in SEATS]
        self.critic = Learner(_VALUE_SIZES, rng, VALUE_POOLED)
        self.shapes = suit_shapes(mode)
        weights = np.zeros((KINDS_OF_SUIT, self.shapes.shape[1]), np.float32)
        self.moments, self.products = np.zeros((weights.size,) * 2), np.zeros(weights.size)
        self.evaluator = HandEvaluator({mode: weights})

    def step(self) -> None:
        """Play one batch of deals and learn from it. Learning and exploring slow in the end."""
        pace = min(1, (1 - self.done / self.steps) / _COOLDOWN)
        games = training_games(DEALS_PER_STEP, self.evaluator, self.rng, self.mode)
        hands = games.hands.copy()
        tricks = [self._play_trick(games) for _ in range(games.tricks_left - 1)]
        before = games.won.copy()
        while not games.over:
            games.play(games.hand())

        following: Floats = (games.won - before).astype(np.float32)
        for trick in reversed(tricks):
            advantage = trick.won + following - trick.expected
            self.critic.accumulate(trick.activations, advantage.take(trick.places).T)
            for actor, choice in zip(self.actors, trick.choices, strict=True):
                own = games.contract.sign * advantage.take(choice.seats)
                _reinforce(actor, choice, own, entropy_bonus=0.008 + 0.016 * pace)
            following = trick.expected + _LAMBDA * advantage
        for actor in self.actors:
            actor.step(_RATE * pace)
        self.critic.step(_VALUE_RATE * pace)
        if self.done % _STEPS_PER_FIT == 0:
            self._fit_evaluator(hands, games)
        self.done += 1

    def _play_trick(self, games: Games) -> TrickRecord:
        places = from_leader(games)
        activations = self.critic.network.activations(value_features(games, places))
        expected, before = tricks_to_come(games, places, activations[-1]), games.won.copy()
        choices = [self._play_card(games, actor) for actor in self.actors]
        return TrickRecord(places, activations, expected, choices, games.won - before)

    def _play_card(self, games: Games, actor: Learner) -> Transition:
        choice, seats = options(games), games.at(games.turn)
        activations = actor.network.activations(choice.features[choice.unforced])
        logits = np.zeros((len(choice.rows), ACTIONS_PER_SUIT), np.float32)
        logits[choice.unforced] = activations[-1]
        chances = choice.chances(logits)
        # Each deal's chances add up to 1, so deal n's options lie between n and n + 1.
        points = np.arange(len(games)) + self.rng.uniform(0.001, 0.999, len(games))
        picked = chances.cumsum(dtype=float).searchsorted(points)
        games.play(choice.row_cards().T.take(picked))
        return Transition(seats, choice, activations, chances, picked)

    def _fit_evaluator(self, hands: Ints, games: Games) -> None:
        """Least squares from hands to their gains, which slowly forgets early play."""
        shapes = np.zeros((*hands.shape, KINDS_OF_SUIT, self.shapes.shape[1]), np.float32)
        for seat, suit in product(SEATS, range(len(SUITS))):
            kind = kinds_of_suit(games.trump, seat == games.announcer)[suit]
            shapes[seat, :, kind] += self.shapes[split_suits(hands[seat])[:, suit]]
        rows, gains = shapes.reshape(hands.size, -1), np.hstack([games.gains(s) for s in SEATS])
        self.moments = 0.995 * self.moments + rows.T @ rows
        self.products = 0.995 * self.products + rows.T @ gains
        weights = np.linalg.solve(self.moments + 3 * np.eye(len(self.moments)), self.products)
        by_kind = weights.reshape(KINDS_OF_SUIT, -1).astype(np.float32)
        self.evaluator = HandEvaluator({self.mode: by_kind})


def _reinforce(actor: Learner, choice: Transition, advantage: Floats, entropy_bonus: float) -> None:
    chances, logs = choice.chances, np.log(choice.chances + 1e-12)
    surprise = logs - choice.options.deal_totals(chances * logs)
    by_row = advantage.take(choice.options.rows >> 2)[:, None]
    direction = -chances * (by_row + entropy_bonus * surprise)
    direction.reshape(-1)[choice.picked] += advantage
    actor.accumulate(choice.activations, direction[choice.options.unforced])
