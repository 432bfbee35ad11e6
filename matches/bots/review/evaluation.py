"""The expert's opinion of one decision."""

from typing import Any, NamedTuple

from matches.bots.expert.lines import compare_lines
from matches.bots.expert.player import planned_discards, search_for
from matches.bots.expert.search import Search
from matches.bots.memory import Memory
from matches.rules import Move, Phase, Play

from .decisions import Choice, Decision, are_alike
from .summary import SMALLEST_COST, Mistake

_STANDARD_ERRORS = 3
# Shares of the expert's budget at the table.
_CHOICE_EFFORT = 0.5
_COST_EFFORT = 0.9
_RIVAL_DISCARDS = 2


class DecisionCost(NamedTuple):
    """`cost` is an unbiased estimate, and so may be below 0. Only a clear one is a `mistake`."""

    cost: float
    mistake: Mistake | None = None


def evaluate_decision(decision: Decision, seed: int) -> DecisionCost:
    """Find the expert's choice, then weigh it against the player's on new determinizations.

    The deals that picked a winner would flatter it, and so would the value network's errors.
    """
    view, chosen = decision.view, decision.chosen
    first = search_for(view, f"review 1 {seed}")
    preferred = (
        planned_discards(view, seed) if view.phase is Phase.KUPON else first.best(_CHOICE_EFFORT)
    )
    if are_alike(view, chosen, preferred):
        return DecisionCost(0)
    second = search_for(view, f"review 2 {seed}", for_match=False, to_the_end=True)
    evaluation = second.evaluate([preferred, chosen], second.deals_for(2, _COST_EFFORT))
    cost = round(float(evaluation.means[0] - evaluation.means[1]), 2)
    if cost < max(SMALLEST_COST, _STANDARD_ERRORS * evaluation.errors(0)[1]):
        return DecisionCost(cost)
    lines, others = compare_lines(second, chosen, preferred), _others(second, chosen, preferred)
    mistake = Mistake(decision.move_index, view.phase, chosen, preferred, cost, lines, others)
    return DecisionCost(cost, mistake)


def _others(
    search: Search[Any], chosen: Choice, preferred: Choice
) -> tuple[tuple[Choice, float], ...]:
    """What each further choice costs. At the kupon there are too many, so it takes a few."""
    view = search.view
    every: list[Choice] | tuple[Move, ...] = view.legal_moves
    if view.phase is Phase.PLAY:
        every = [Play(run[0]) for run in Memory(view).runs()]
    elif view.phase is Phase.KUPON:
        every = list(search.options())
    others = [c for c in every if not any(are_alike(view, c, each) for each in (chosen, preferred))]
    if view.phase is Phase.KUPON:
        others = others[-_RIVAL_DISCARDS:]
    if not others:
        return ()
    means = search.evaluate(
        [preferred, *others], search.deals_for(len(others) + 1, _COST_EFFORT)
    ).means
    costs = (round(float(means[0] - mean), 2) for mean in means[1:])
    return tuple(zip(others, costs, strict=True))
