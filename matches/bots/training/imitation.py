"""The imitation policy: behavioural cloning of the club and beginner bots."""

from random import Random
from typing import NamedTuple

import numpy as np

from matches.bots import Level, choose_move
from matches.bots.fast.bits import BIT, Ints, cards_of
from matches.bots.fast.games import Games
from matches.bots.fast.opening import HandEvaluator
from matches.bots.fast.policy import (
    ACTIONS_PER_SUIT,
    Network,
    Options,
    network_index,
    options,
    softmax,
)
from matches.rules import Announce, Deal, Dealt, Play, Standings, Start
from matches.rules.seats import by_seat

from .deals import training_games
from .learner import NETWORKS, Learner

DEALS_PER_BATCH = 200
_EPOCHS = 25
_BEGINNERS = 0.25


class Example(NamedTuple):
    network: int
    choice: Options
    played: Ints  # by option and deal: whether it is as good as the card played


def imitate(evaluator: HandEvaluator, batches: int, seed: int) -> list[Network]:
    rng = np.random.default_rng(seed)
    examples = [
        example
        for batch in range(batches)
        for example in _watch(
            training_games(DEALS_PER_BATCH, evaluator, rng, no_trump=batch % 4 == 3),
            Random(f"{seed} {batch}"),
        )
    ]
    learners = [Learner(64, ACTIONS_PER_SUIT, rng) for _ in range(NETWORKS)]
    for done in range(_EPOCHS):
        for index in rng.permutation(len(examples)):
            network, choice, played = examples[index]
            learner = learners[network]
            inputs, hidden, logits = learner.network.layers(choice.features)
            chances = softmax(choice.spread(logits))
            right = chances * played
            share = right.sum(0)
            direction = (right / (share + 1e-30) - chances) * (share > 0)
            learner.accumulate(inputs, hidden, choice.gather(direction))
            learner.step(0.008 * (1 - done / _EPOCHS))
    return [learner.network for learner in learners]


def _watch(games: Games, rng: Random) -> list[Example]:
    opening = (Announce(games.contract), Start())
    deals = [
        Deal.begin(
            Standings(games.rules), Dealt(by_seat(map(cards_of, hands)), cards_of(kupon))
        ).apply_all(opening)
        for hands, kupon in zip(games.hands.T.tolist(), games.kupon.tolist(), strict=True)
    ]
    examples = []
    while games.tricks_left > 1:
        cards = np.zeros(len(games), np.int64)
        for index, deal in enumerate(deals):
            level = Level.BEGINNER if rng.random() < _BEGINNERS else Level.CLUB
            move = choose_move(deal.view(deal.turn), level, rng.getrandbits(32))
            assert isinstance(move, Play)
            deals[index], cards[index] = deal.apply(move), BIT[move.card]
        choice = options(games)
        examples.append(
            Example(network_index(games), choice, games.are_equal(choice.cards(), cards))
        )
        games.play(cards)
    return examples
