"""Comparing options on the same determinizations (common random numbers), within a budget."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from matches.bots.fast.bits import Floats, Ints
from matches.bots.fast.games import Games
from matches.bots.fast.weights import shipped
from matches.rules import SeatView
from matches.rules.standings import TRICKS_IN_DEAL

from .belief import Belief
from .stakes import match_is_at_stake, stakes_for

Option = TypeVar("Option")

_MOST_DEALS = 600
_GUESS = 1  # trick: about what a guess costs
_SHORTEST_GUESS = 3  # tricks; fewer are played out
_FIRST_ROUND = 0.4  # of the budget
_FOR_MATCH = 1.6  # times the budget, since those rollouts run to the end
_FINALISTS = 3
_ALIKE = 0.004  # tricks a deal
_STANDARD_ERRORS = 2.0  # behind the leader, and an option is out


class Evaluation(NamedTuple):
    gains: Floats  # by option and determinization: see `Search.payoffs`

    @property
    def means(self) -> Floats:
        means: Floats = self.gains.mean(1)
        return means

    def errors(self, option: int) -> Floats:
        """The standard error of each option's difference from this one."""
        errors: Floats = (self.gains - self.gains[option]).std(1) / self.gains.shape[1] ** 0.5
        return errors

    def break_tie(self, option: int, tie_breakers: Sequence[Any]) -> int:
        """Of the options that end as this one does in nearly all deals, the preferred one."""
        apart = np.abs(self.gains - self.gains[option]).mean(1)
        return min(np.flatnonzero(apart <= _ALIKE).tolist(), key=tie_breakers.__getitem__)


class Search(ABC, Generic[Option]):
    """One decision of one seat."""

    budget: int  # the most cards to play in rollouts
    horizon = 4  # tricks that a rollout plays before the value network guesses the rest

    def __init__(
        self, view: SeatView, rng: np.random.Generator, *, for_match: bool, to_the_end: bool
    ) -> None:
        self.view, self.rng = view, rng
        self.for_match = for_match and match_is_at_stake(view)
        # A guess is a mean, and the chance of winning a match depends on the spread too.
        is_short = len(view.tricks) + self.horizon + _SHORTEST_GUESS > TRICKS_IN_DEAL
        self.to_the_end = to_the_end or self.for_match or is_short
        self.belief = Belief(view)
        self.seat = self.belief.seat
        self.model = shipped()

    @abstractmethod
    def options(self) -> Sequence[Option]:
        """The choices that are worth comparing."""

    @abstractmethod
    def evaluate(self, options: Sequence[Option], deals: int) -> Evaluation:
        """Roll each option out on the same new deals."""

    def priors(self, options: Sequence[Option]) -> Floats:
        """Small head starts, in tricks, that settle what the rollouts leave close."""
        return np.zeros(len(options))

    def tie_breakers(self, options: Sequence[Option]) -> Sequence[Any]:
        """A sort key for each option. Of options that do equally well, the lowest is played."""
        return list(-self.priors(options))

    def payoffs(self, games: Games) -> Floats:
        """The seat's gains in finished deals, or near the match's end their value for winning."""
        if not self.for_match:
            return games.gains(self.seat).astype(float)
        return stakes_for(self.view.standings, games.contract, self.seat).in_tricks(games.won)

    def rollout(self, games: Games, deals: int) -> Floats:
        """The payoffs by option and deal."""
        if self.to_the_end:
            self.model.policy.rollout(games)
            return self.payoffs(games).reshape(-1, deals)
        left = TRICKS_IN_DEAL - len(self.view.tricks) - self.horizon
        tricks: Floats = self.model.policy.forecast(games, left)[self.seat].astype(float)
        return (TRICKS_IN_DEAL - tricks if games.is_misere else tricks).reshape(-1, deals)

    def deals_for(self, options: int, share: float) -> int:
        tricks = (
            TRICKS_IN_DEAL - len(self.view.tricks) if self.to_the_end else self.horizon + _GUESS
        )
        budget = self.budget * share * (_FOR_MATCH if self.for_match else 1)
        return min(_MOST_DEALS, int(budget) // (options * 3 * tricks))

    def best(self, one_round: int | None = None) -> Option:
        """A short round for all options, then a longer one for those that are still close.

        With `one_round`, that many cards are the whole budget, and are spent on the first.
        """
        options = self.options()
        if len(options) == 1:
            return options[0]
        priors, tie_breakers = self.priors(options), self.tie_breakers(options)
        share = one_round / self.budget if one_round else _FIRST_ROUND
        first = self.evaluate(options, self.deals_for(len(options), share))
        values = first.means + priors
        ranked = np.argsort(-values, kind="stable")
        # Options that no deal tells apart take one place among the finalists.
        ranked = np.array([*dict.fromkeys(first.break_tie(each, tie_breakers) for each in ranked)])
        ranked, leader = ranked[:_FINALISTS], int(ranked[0])
        is_close = values[leader] - values <= _STANDARD_ERRORS * first.errors(leader)
        close = ranked[is_close[ranked]]
        if one_round or len(close) == 1:
            return options[leader]
        finalists = [options[index] for index in close]
        second = self.evaluate(finalists, self.deals_for(len(close), 1 - _FIRST_ROUND))
        both = Evaluation(np.hstack((first.gains[close], second.gains)))
        winner: Option = finalists[(both.means + priors[close]).argmax()]
        return winner


def each_deal(options: int, deals: int) -> Ints:
    """An index that repeats all the deals once for each option."""
    return np.tile(np.arange(deals), options)
