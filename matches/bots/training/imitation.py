"""A model of plain play, learnt by watching the club and beginner bots."""

from random import Random
from typing import NamedTuple

import numpy as np

from matches.bots import Level, choose_move
from matches.bots.fast.bits import BIT, Ints, cards_of
from matches.bots.fast.games import Games
from matches.bots.fast.opening import TrickCount
from matches.bots.fast.policy import WAYS, Network, Options, network_index, options, softmax
from matches.rules import Announce, Announcement, Deal, Dealt, Play, Standings, Start
from matches.rules.seats import by_seat

from .deals import practice_games
from .learner import NETWORKS, Learner

DEALS_PER_BATCH = 200
_PASSES = 25
_BEGINNERS = 0.25


class Lesson(NamedTuple):
    network: int
    choice: Options
    played: Ints  # by option and deal: whether it is as good as the card played


def imitate(count: TrickCount, batches: int, seed: int) -> list[Network]:
    rng = np.random.default_rng(seed)
    lessons = [
        lesson
        for batch in range(batches)
        for lesson in _watch(
            practice_games(DEALS_PER_BATCH, count, rng, no_trump=batch % 4 == 3),
            Random(f"{seed} {batch}"),
        )
    ]
    learners = [Learner(64, WAYS, rng) for _ in range(NETWORKS)]
    for done in range(_PASSES):
        for index in rng.permutation(len(lessons)):
            network, choice, played = lessons[index]
            learner = learners[network]
            inputs, hidden, scores = learner.network.layers(choice.facts)
            chances = softmax(choice.spread(scores))
            right = chances * played
            share = right.sum(0)
            direction = (right / (share + 1e-30) - chances) * (share > 0)
            learner.push(inputs, hidden, choice.gather(direction))
            learner.step(0.008 * (1 - done / _PASSES))
    return [learner.network for learner in learners]


def _watch(games: Games, rng: Random) -> list[Lesson]:
    opening = (Announce(Announcement(games.trump or Announcement.NO_TRUMP)), Start())
    deals = [
        Deal.begin(
            Standings(games.rules), Dealt(by_seat(map(cards_of, hands)), cards_of(kupon))
        ).apply_all(opening)
        for hands, kupon in zip(games.hands.T.tolist(), games.kupon.tolist(), strict=True)
    ]
    lessons = []
    while games.tricks_left > 1:
        cards = np.zeros(len(games), np.int64)
        for index, deal in enumerate(deals):
            level = Level.BEGINNER if rng.random() < _BEGINNERS else Level.CLUB
            move = choose_move(deal.view(deal.turn), level, rng.getrandbits(32))
            assert isinstance(move, Play)
            deals[index], cards[index] = deal.apply(move), BIT[move.card]
        choice = options(games)
        lessons.append(Lesson(network_index(games), choice, games.are_equal(choice.cards(), cards)))
        games.play(cards)
    return lessons
