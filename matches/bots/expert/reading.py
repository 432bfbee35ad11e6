"""What the others' cards so far say about their hands, and about how they play."""

import numpy as np

from matches.bots.fast.bits import BIT, Floats
from matches.bots.fast.games import Games
from matches.bots.fast.policy import pick
from matches.bots.fast.weights import Weights

from .belief import Belief, plays

_WORK = 32_000  # cards replayed
_MOST_DEALS = 2000

# A player is sharp, plain or erratic.
_STYLE_CHANCES = np.array([0.35, 0.5, 0.15])
_SHARPNESS = 0.7  # of the sharp style's scores: nobody is quite so sure
_SLIP_CHANCE = 0.06


def read_the_play(
    belief: Belief, learnt: Weights, rng: np.random.Generator
) -> tuple[Games, Floats]:
    """Deals at the present card, and how well each explains what the others have played.

    In each deal the others get a style, by Bayes' rule.
    """
    view = belief.view
    size = min(_MOST_DEALS, _WORK // (1 + len(view.played)))
    games = belief.imagine(size, rng).finish(learnt.count, (), exchange=False)
    styles = {seat: _STYLE_CHANCES[:, None].repeat(size, 1) for seat in belief.others}
    for seat, card in plays(view):
        played = np.full(size, BIT[card])
        if seat in styles:
            at_random = 1 / np.bitwise_count(games.legal(games.hand())).astype(float)
            chances = learnt.policy.chances_of(games, played, _SHARPNESS)
            styles[seat][:2] *= (1 - _SLIP_CHANCE) * chances + _SLIP_CHANCE * at_random
            styles[seat][2] *= (chances.mean(0) + at_random) / 2
        games.play(played)

    likelihoods = np.ones(size)
    for seat, chances in styles.items():
        games.plain[seat] = pick(chances, rng) != 0
        likelihoods *= chances.sum(0)
    return games, likelihoods
