"""Behavioural cloning of the simpler bots, which play too slowly to train a network on."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from matches.bots import Level, choose_move
from matches.bots.fast.bits import BIT, Ints, cards_of
from matches.bots.fast.features import POLICY_FEATURES
from matches.bots.fast.games import Games, Mode
from matches.bots.fast.network import Network
from matches.bots.fast.opening import HandEvaluator
from matches.bots.fast.policy import ACTIONS_PER_SUIT, Options, options
from matches.rules import Announce, Contracts, Deal, Dealt, Play, Standings, Start
from matches.rules.seats import SEATS, by_seat

from .deals import training_games
from .learner import Learner

DEALS_PER_BATCH = 200
_SIZES = (POLICY_FEATURES, 48, ACTIONS_PER_SUIT)
_EPOCHS = 8


class Example(NamedTuple):
    place: int  # in the trick
    choice: Options
    played: Ints  # by row and action: whether it is the card played


def imitate(
    level: Level, mode: Mode, evaluator: HandEvaluator, batches: int, seed: int
) -> list[Network]:
    """A policy that plays as the level does: a network for each place in the trick."""
    rng = np.random.default_rng(seed)
    examples = [
        example
        for batch in range(batches)
        for example in _watch(
            level, training_games(DEALS_PER_BATCH, evaluator, rng, mode), Random(f"{seed} {batch}")
        )
    ]
    learners = [Learner(_SIZES, rng) for _ in SEATS]
    for done in range(_EPOCHS):
        for index in rng.permutation(len(examples)):
            place, choice, played = examples[index]
            learner = learners[place]
            activations = learner.network.activations(choice.features)
            chances = choice.chances(activations[-1])
            right = chances * played
            share = choice.deal_totals(right)
            learner.accumulate(activations, (right / (share + 1e-30) - chances) * (share > 0))
            learner.step(0.01 * (1 - done / _EPOCHS))
    return [learner.network for learner in learners]


def _watch(level: Level, games: Games, rng: Random) -> list[Example]:
    opening = (Announce(games.contract), Start())
    standings = Standings(replace(games.rules, contracts=Contracts.SIX))
    deals = [
        Deal.begin(standings, Dealt(by_seat(map(cards_of, hands)), cards_of(kupon))).apply_all(
            opening
        )
        for hands, kupon in zip(games.hands.T.tolist(), games.kupon.tolist(), strict=True)
    ]
    examples = []
    while games.tricks_left > 1:
        cards = np.zeros(len(games), np.int64)
        for index, deal in enumerate(deals):
            move = choose_move(deal.view(deal.turn), level, rng.getrandbits(32))
            assert isinstance(move, Play)
            deals[index], cards[index] = deal.apply(move), BIT[move.card]
        choice = options(games)
        played = choice.row_cards() == cards.take(choice.rows >> 2)
        examples.append(Example(games.cards_in_trick, choice, played.T))
        games.play(cards)
    return examples
