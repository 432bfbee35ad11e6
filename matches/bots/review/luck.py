"""What the cards are worth under the announced contract, whoever plays them."""

import numpy as np

from matches.bots.fast.bits import Floats, mask_of
from matches.bots.fast.games import Games
from matches.bots.fast.opening import Openings
from matches.bots.fast.policy import sample_index, softmax
from matches.bots.fast.weights import shipped
from matches.rules import Deal, Entitlement
from matches.rules.standings import TRICKS_IN_DEAL

from .accounting import Pars

_PLAYS = 400


def pars(deal: Deal, seed: int) -> Pars:
    """The rollout policy plays all three seats, each blind to the others' cards."""
    policy, rng, draws = shipped().policy, np.random.default_rng(seed), deal.standings.draws
    starts = [_before_first_lead(deal, owed) for owed in dict.fromkeys((draws, ()))]
    games = Games.joined(starts).select(np.arange(len(starts)).repeat(_PLAYS))
    while not games.over:
        cards, logits = policy.card_logits(games)
        games.play(cards.take(games.at(sample_index(softmax(logits), rng))))
    means = games.won.reshape(-1, len(starts), _PLAYS).mean(2)
    return Pars(_in_tenths(means[:, 0]), _in_tenths(means[:, -1]))


def _before_first_lead(deal: Deal, owed: tuple[Entitlement, ...]) -> Games:
    standings = deal.standings
    assert standings.contract
    hands = np.array([[mask_of(hand)] for hand in deal.dealt.hands])
    kupon = np.array([mask_of(deal.dealt.kupon)])
    openings = Openings(standings.rules, standings.contract, standings.announcer, hands, kupon)
    return openings.finish(shipped().evaluator, owed, exchange=True)


def _in_tenths(tricks: Floats) -> list[float]:
    """Rounded by the largest remainders, so that they still add up to the deal's tricks."""
    tenths, remainders = np.divmod(10 * tricks, 1)
    tenths[np.argsort(-remainders)[: 10 * TRICKS_IN_DEAL - int(tenths.sum())]] += 1
    return [float(each) / 10 for each in tenths]
