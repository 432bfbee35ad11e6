"""The expert's opinion of one decision, and of the cards as they were dealt."""

import numpy as np

from matches.bots.expert.player import planned_discards, search_for
from matches.bots.fast.bits import mask_of
from matches.bots.fast.opening import Openings
from matches.bots.fast.policy import sample_index, softmax
from matches.bots.fast.weights import shipped
from matches.bots.memory import Memory
from matches.rules import Deal, Move, Phase, Play
from matches.rules.cards import Cards

from .decisions import Decision
from .summary import Mistake

SMALLEST_COST = 0.15
_STANDARD_ERRORS = 3
# Shares of the expert's budget at the table.
_CHOICE_EFFORT = 0.5
_COST_EFFORT = 0.9
_PAR_DEALS = 500


def mistake_in(decision: Decision, seed: int) -> Mistake | None:
    """Find the expert's choice, then weigh it against the player's on new determinizations.

    The deals that picked a winner would flatter it, and so would the value network's errors.
    """
    view, chosen = decision.view, decision.chosen
    first, is_kupon = search_for(view, f"review 1 {seed}"), view.phase is Phase.KUPON
    preferred = planned_discards(view, seed) if is_kupon else first.best(_CHOICE_EFFORT)
    if _are_alike(decision, preferred):
        return None
    second = search_for(view, f"review 2 {seed}", for_match=False, to_the_end=True)
    evaluation = second.evaluate([preferred, chosen], second.deals_for(2, _COST_EFFORT))
    cost = float(evaluation.means[0] - evaluation.means[1])
    if cost < max(SMALLEST_COST, _STANDARD_ERRORS * evaluation.errors(0)[1]):
        return None
    return Mistake(decision.move_index, view.phase, chosen, preferred, round(cost, 2))


def _are_alike(decision: Decision, preferred: Move | Cards) -> bool:
    chosen = decision.chosen
    if isinstance(chosen, Play) and isinstance(preferred, Play):
        runs = Memory(decision.view).runs()
        return any(chosen.card in run and preferred.card in run for run in runs)
    return chosen == preferred


def par(deal: Deal, seed: int) -> list[float]:
    """Mean tricks by seat when the rollout policy plays all three, under the announced contract."""
    model, standings, rng = shipped(), deal.standings, np.random.default_rng(seed)
    hands = np.array([[mask_of(hand)] for hand in deal.dealt.hands])
    kupon = np.array([mask_of(deal.dealt.kupon)])
    assert standings.contract
    openings = Openings(standings.rules, standings.contract, standings.announcer, hands, kupon)
    games = openings.finish(model.evaluator, standings.draws, exchange=True)
    games = games.select(np.zeros(_PAR_DEALS, np.intp))
    while not games.over:
        cards, logits = model.policy.card_logits(games)
        games.play(cards.take(games.at(sample_index(softmax(logits), rng))))
    return [round(float(tricks), 1) for tricks in games.won.mean(1)]
