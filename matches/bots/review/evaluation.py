"""The expert's opinion of a seat's decisions.

It finds its own choice first, and then weighs that against the player's on new determinizations.
The deals that picked a winner would flatter it, and so would the value network's errors.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from matches.bots.expert.lines import explain_choice
from matches.bots.expert.openings import AnnouncementSearch
from matches.bots.expert.player import planned_discards, search_for
from matches.bots.expert.search import Evaluation, Search
from matches.bots.fast.bits import SUITS, Floats, Ints
from matches.bots.heuristics import net_draws
from matches.bots.memory import Memory
from matches.rules import Announce, Move, Phase, Play

from .accounting import MOST_MISTAKES, Verdict, charge_cards, costliest, mistakes_of
from .decisions import Choice, Decision, are_alike
from .rollouts import CardChoices, tricks_by_suit
from .summary import SMALLEST_COST, Mistake

_STANDARD_ERRORS = 3  # that a cost must reach to be a mistake
# The most cards to play in rollouts to find the expert's choice. More would gain next to nothing.
_CARD_BUDGET, _OPENING_BUDGET = 5_000, 13_000
# A cost is measured on the first deals, and on the rest only while it is in doubt.
_FIRST_CARD_DEALS, _CARD_DEALS = 80, 240
_FIRST_OPENING_DEALS, _OPENING_DEALS = 160, 400
_DEALS_FOR_OTHERS = 100
_DEALS_FOR_DRAWS = 64
_PRECISION = 0.15  # a standard error that is good enough, as a share of the cost
_RIVAL_DISCARDS = 2
_ROUNDING = 0.06  # tricks: charges are whole tenths


def judge(decisions: Sequence[Decision], seed: int) -> list[Verdict]:
    """One seat's decisions. Its cards go first: they show what a cost must reach to be listed."""
    plays = [each for each in decisions if each.view.phase is Phase.PLAY]
    cards = judge_cards(plays, seed) if plays else []
    least = _least_listed(mistakes_of(charge_cards(plays, cards)))
    openings = decisions[: len(decisions) - len(plays)]
    return [*(judge_opening(each, seed, least) for each in openings), *cards]


def judge_opening(decision: Decision, seed: int, least: float = SMALLEST_COST) -> Verdict:
    """An announcement, the discards or a draw. Below `least`, a cost is rough and unexplained."""
    view = decision.view
    if view.phase is Phase.KUPON:
        preferred: Choice = planned_discards(view, seed)
    else:
        preferred = search_for(view, f"review 1 {seed}").best(_OPENING_BUDGET)
    if preferred == decision.chosen:
        return Verdict(decision.move_index, view.phase)
    search = search_for(view, f"review 2 {seed}", for_match=False, to_the_end=True)
    pair = [preferred, decision.chosen]
    evaluation = search.evaluate(pair, _FIRST_OPENING_DEALS)
    if _is_in_doubt(evaluation, least):
        more = search.evaluate(pair, _OPENING_DEALS - _FIRST_OPENING_DEALS)
        evaluation = Evaluation(np.hstack((evaluation.gains, more.gains)))
    verdict = _verdict(decision, preferred, evaluation)
    if verdict.mistake:
        verdict = verdict._replace(from_draws=_cost_from_draws(decision, preferred))
    if not verdict.mistake or verdict.cost < least - _ROUNDING:
        return verdict
    others = _other_choices(search, decision.chosen, preferred)
    means = search.evaluate([preferred, *others], _DEALS_FOR_OTHERS).means if others else [0]
    return _explained(verdict, search, others, np.asarray(means))


def judge_cards(decisions: Sequence[Decision], seed: int) -> list[Verdict]:
    """One seat's cards, in order. Only mistakes that can be listed are explained."""
    seat, trials = decisions[0].seat, []
    verdicts = {each.move_index: Verdict(each.move_index, Phase.PLAY) for each in decisions}
    for decision in decisions:
        search = search_for(decision.view, f"review 1 {seed}")
        preferred = search.best(_CARD_BUDGET)
        if not are_alike(decision.view, decision.chosen, preferred):
            trials.append(_CardTrial(decision, preferred, search))

    def play_out(some: list[_CardTrial], deals: slice) -> tuple[Mistake, ...]:
        """Returns the mistakes that would be listed so far."""
        positions = [each.position([each.preferred, each.decision.chosen], deals) for each in some]
        for trial, tricks in zip(some, tricks_by_suit(seat, positions), strict=True):
            trial.tricks = np.concatenate((trial.tricks, tricks), 1)
            verdicts[trial.decision.move_index] = trial.verdict()
        return costliest(mistakes_of(charge_cards(decisions, [*verdicts.values()])))

    least = _least_listed(play_out(trials, slice(_FIRST_CARD_DEALS)))
    in_doubt = [each for each in trials if _is_in_doubt(each.evaluation, least)]
    listed = play_out(in_doubt, slice(_FIRST_CARD_DEALS, None))

    mistakes = [t for t in trials if t.decision.move_index in {each.index for each in listed}]
    others = [_other_choices(t.search, t.decision.chosen, t.preferred) for t in mistakes]
    positions = [
        trial.position([trial.preferred, *choices], slice(_DEALS_FOR_OTHERS))
        for trial, choices in zip(mistakes, others, strict=True)
    ]
    results = tricks_by_suit(seat, positions)
    for trial, choices, tricks in zip(mistakes, others, results, strict=True):
        index, means = trial.decision.move_index, trial.evaluation_of(tricks).means
        verdicts[index] = _explained(verdicts[index], trial.search, choices, means)
    return [*verdicts.values()]


class _CardTrial:
    """The expert's card and the player's, on deals that are sampled once."""

    def __init__(self, decision: Decision, preferred: Choice, search: Search[Any]) -> None:
        self.decision, self.preferred, self.search = decision, preferred, search
        self._deals = search.belief.games(_CARD_DEALS, search.rng)
        self._sign = -1 if self._deals.is_misere else 1
        # By choice (the expert's first), deal and suit.
        self.tricks: Ints = np.zeros((2, 0, len(SUITS)), np.int64)

    @property
    def evaluation(self) -> Evaluation:
        return self.evaluation_of(self.tricks)

    def evaluation_of(self, tricks: Ints) -> Evaluation:
        return Evaluation((self._sign * tricks.sum(2)).astype(float))

    def position(self, choices: Sequence[Choice], deals: slice) -> CardChoices:
        cards = [each.card for each in choices if isinstance(each, Play)]
        return CardChoices(self._deals.select(np.arange(len(self._deals))[deals]), cards)

    def verdict(self) -> Verdict:
        view, seat = self.decision.view, self.decision.seat
        taken = [t.best(view.trump).suit for t in view.tricks if t.winner(view.trump) == seat]
        so_far = np.array([taken.count(suit) for suit in SUITS])
        in_all = so_far + self.tricks.mean(1)
        better, worse = (self._sign * in_all).round(2).tolist()
        verdict = _verdict(self.decision, self.preferred, self.evaluation)
        return verdict._replace(by_suit=tuple(zip(worse, better, strict=True)))


def _cost_and_error(evaluation: Evaluation) -> tuple[float, float]:
    return float(evaluation.means[0] - evaluation.means[1]), float(evaluation.errors(0)[1])


def _cost_from_draws(decision: Decision, preferred: Choice) -> float:
    """How much less an announcement would have cost with no draws to make use of or to avoid."""
    view, chosen = decision.view, decision.chosen
    if not (isinstance(preferred, Announce) and isinstance(chosen, Announce)):
        return 0
    both_draw = preferred.announcement.trump and chosen.announcement.trump
    if both_draw or not net_draws(view.owed, decision.seat):
        return 0

    def cost(with_draws: bool) -> float:
        same_deals = np.random.default_rng(0)
        search = AnnouncementSearch(view, same_deals, for_match=False, to_the_end=False)
        evaluation = search.evaluate([preferred, chosen], _DEALS_FOR_DRAWS, with_draws=with_draws)
        return _cost_and_error(evaluation)[0]

    return round(cost(with_draws=True) - cost(with_draws=False), 2)


def _least_listed(mistakes: Sequence[Mistake]) -> float:
    listed = costliest(mistakes)
    return listed[-1].cost if len(listed) == MOST_MISTAKES else SMALLEST_COST


def _is_in_doubt(evaluation: Evaluation, least: float) -> bool:
    """Whether the cost may reach the least that is listed, and is not known well enough."""
    cost, error = _cost_and_error(evaluation)
    return cost + error >= least and error > _PRECISION * cost


def _verdict(decision: Decision, preferred: Choice, evaluation: Evaluation) -> Verdict:
    index, phase = decision.move_index, decision.view.phase
    cost, error = _cost_and_error(evaluation)
    cost = round(cost, 2)
    if cost < max(SMALLEST_COST, _STANDARD_ERRORS * error):
        return Verdict(index, phase, cost)
    return Verdict(index, phase, cost, Mistake(index, phase, decision.chosen, preferred, cost))


def _other_choices(search: Search[Any], chosen: Choice, preferred: Choice) -> list[Choice]:
    """At the kupon there are too many, so it takes a few."""
    view = search.view
    every: list[Choice] | tuple[Move, ...] = view.legal_moves
    if view.phase is Phase.PLAY:
        every = [Play(run[0]) for run in Memory(view).runs()]
    elif view.phase is Phase.KUPON:
        every = list(search.options())
    others = [c for c in every if not any(are_alike(view, c, each) for each in (chosen, preferred))]
    return others[-_RIVAL_DISCARDS:] if view.phase is Phase.KUPON else others


def _explained(
    verdict: Verdict, search: Search[Any], others: Sequence[Choice], means: Floats
) -> Verdict:
    """With what reasons and puzzles need. `means` has the preferred choice, then `others`."""
    mistake = verdict.mistake
    assert mistake
    costs = (round(float(means[0] - mean), 2) for mean in means[1:])
    mistake = replace(
        mistake,
        explanation=explain_choice(search, mistake.chosen, mistake.preferred),
        others=tuple(zip(others, costs, strict=True)),
    )
    return verdict._replace(mistake=mistake)
