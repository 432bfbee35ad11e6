"""What the others' cards so far say about their hands, and about how they play."""

import numpy as np

from matches.bots.fast.bits import BIT, Floats
from matches.bots.fast.games import Games
from matches.bots.fast.opening import Openings
from matches.bots.fast.policy import sample_index
from matches.bots.fast.weights import Weights

from .belief import Belief, plays
from .proposal import predict_likelihoods, systematic_sample

_DETERMINIZATIONS = 2500
_PILOT = 180  # deals that are weighed first, to fit the proposal
_WEIGHED = 360
_FEW_CARDS = 6  # so few played cards tell too little for a proposal

# Opponent types: strong, ordinary, erratic. Each mixes self-play, imitation and random cards.
_TYPE_PRIOR = np.array([0.3, 0.4, 0.3])
_TYPE_MIXES = np.array([(0.94, 0, 0.06), (0, 0.94, 0.06), (0.35, 0.25, 0.4)])
_INVERSE_TEMPERATURE = 0.35  # of the self-play policy: nobody is quite so sure
# A habit that the policies lack shows in card after card, so the cards are not separate evidence.
_TEMPERING = 0.6


def infer(belief: Belief, model: Weights, rng: np.random.Generator) -> tuple[Games, Floats]:
    """Deals at the present card, and the importance weight of each."""
    if len(belief.view.played) <= _FEW_CARDS:
        return weigh(belief, belief.determinize(_WEIGHED, rng), model, rng)
    deals = belief.determinize(_DETERMINIZATIONS, rng)
    _, known = weigh(belief, deals.select(np.arange(_PILOT)), model, rng)
    predictions = predict_likelihoods(deals.hands[belief.others] & belief.bits.sum(), known)
    chosen, chances = systematic_sample(predictions, _WEIGHED, rng)
    games, likelihoods = weigh(belief, deals.select(chosen), model, rng)
    return games, likelihoods / chances


def weigh(
    belief: Belief, deals: Openings, model: Weights, rng: np.random.Generator
) -> tuple[Games, Floats]:
    """The deals at the present card, and the tempered likelihood of the others' play in each.

    In each deal the others get a type, by Bayes' rule.
    """
    games = deals.finish(model.evaluator, (), exchange=False)
    types = {seat: _TYPE_PRIOR[:, None].repeat(len(games), 1) for seat in belief.others}
    for seat, card in plays(belief.view):
        if seat in types:
            at_random = 1 / np.bitwise_count(games.legal(games.hand())).astype(float)
            chances = model.policy.chances_of(games, card, _INVERSE_TEMPERATURE)
            types[seat] *= _TYPE_MIXES @ np.vstack((chances, at_random))
        games.play(np.full(len(games), BIT[card]))

    likelihoods = np.ones(len(games))
    for seat, chances in types.items():
        games.imitates[seat] = sample_index(chances, rng) != 0
        likelihoods *= chances.sum(0)
    return games, likelihoods**_TEMPERING
