"""What the others' cards so far say about their hands, and about how they play."""

import numpy as np

from matches.bots.fast.bits import BIT, Floats
from matches.bots.fast.games import Games
from matches.bots.fast.opening import Openings
from matches.bots.fast.policy import pick
from matches.bots.fast.weights import Weights

from .belief import Belief, plays
from .screening import draw_lots, guess_likelihoods

_IMAGINED = 5000
_SAMPLED = 300  # replayed first, to screen the others
_REPLAYED = 800
_FEW_CARDS = 6  # played, which tell too little to screen by

# A player is sharp, plain or erratic. Each mixes the two learnt styles with cards at random.
_STYLE_CHANCES = np.array([0.3, 0.4, 0.3])
_STYLE_MIXES = np.array([(0.94, 0, 0.06), (0, 0.94, 0.06), (0.35, 0.25, 0.4)])
_SHARPNESS = 0.35  # of the sharp style's scores: nobody is quite so sure
# A habit that the styles lack shows in card after card, so the cards are not separate evidence.
_TRUST = 0.6


def read_the_play(
    belief: Belief, learnt: Weights, rng: np.random.Generator
) -> tuple[Games, Floats]:
    """Deals at the present card, and the weight that the others' play gives to each."""
    if len(belief.view.played) <= _FEW_CARDS:
        return replay(belief, belief.imagine(_REPLAYED, rng), learnt, rng)
    deals = belief.imagine(_IMAGINED, rng)
    _, known = replay(belief, deals.select(np.arange(_SAMPLED)), learnt, rng)
    guesses = guess_likelihoods(deals.hands[belief.others] & belief.bits.sum(), known)
    chosen, chances = draw_lots(guesses, _REPLAYED, rng)
    games, likelihoods = replay(belief, deals.select(chosen), learnt, rng)
    return games, likelihoods / chances


def replay(
    belief: Belief, deals: Openings, learnt: Weights, rng: np.random.Generator
) -> tuple[Games, Floats]:
    """The deals at the present card, and how well each explains what the others have played.

    In each deal the others get a style, by Bayes' rule.
    """
    games = deals.finish(learnt.count, (), exchange=False)
    styles = {seat: _STYLE_CHANCES[:, None].repeat(len(games), 1) for seat in belief.others}
    for seat, card in plays(belief.view):
        if seat in styles:
            at_random = 1 / np.bitwise_count(games.legal(games.hand())).astype(float)
            chances = learnt.policy.chances_of(games, card, _SHARPNESS)
            styles[seat] *= _STYLE_MIXES @ np.vstack((chances, at_random))
        games.play(np.full(len(games), BIT[card]))

    likelihoods = np.ones(len(games))
    for seat, chances in styles.items():
        games.plain[seat] = pick(chances, rng) != 0
        likelihoods *= chances.sum(0)
    return games, likelihoods**_TRUST
