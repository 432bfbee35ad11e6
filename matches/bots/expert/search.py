"""Comparing options on the same imagined deals, with a fixed limit on the work."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from matches.bots.fast.bits import Floats, Ints
from matches.bots.fast.games import Games
from matches.bots.fast.weights import shipped
from matches.rules import SeatView

from .belief import Belief

Option = TypeVar("Option")

_MOST_DEALS = 600
_FIRST_ROUND = 0.4  # of the work
_FINALISTS = 3
_STANDARD_ERRORS = 2.0  # behind the leader, and an option is out


class Trial(NamedTuple):
    tricks: Floats  # by option and imagined deal
    weights: Floats  # by imagined deal

    @property
    def means(self) -> Floats:
        means: Floats = (self.tricks * self.weights).sum(1) / self.weights.sum()
        return means

    def errors(self, option: int) -> Floats:
        """The standard error of each option's difference from this one."""
        centred = self.tricks - self.means[:, None]
        spread = (centred - centred[option]) * self.weights / self.weights.sum()
        errors: Floats = np.sqrt((spread**2).sum(1))
        return errors


class Question(ABC, Generic[Option]):
    """One decision of one seat."""

    work: int  # the most cards to play in imagined deals

    def __init__(self, view: SeatView, rng: np.random.Generator) -> None:
        self.view, self.rng = view, rng
        self.belief = Belief(view)
        self.seat = self.belief.seat
        self.learnt = shipped()

    @abstractmethod
    def options(self) -> Sequence[Option]:
        """The choices that are worth comparing."""

    @abstractmethod
    def trial(self, options: Sequence[Option], deals: int) -> Trial:
        """Play each option out on the same new deals."""

    def leanings(self, options: Sequence[Option]) -> Floats:
        """Small head starts, in tricks, that settle what the trials leave close."""
        return np.zeros(len(options))

    def play_out(self, games: Games, deals: int) -> Floats:
        """The seat's tricks by option and deal."""
        tricks: Ints = self.learnt.policy.play_out(games)[self.seat]
        return tricks.reshape(-1, deals).astype(float)

    def deals_for(self, options: int, share: float) -> int:
        cards_left = 3 * len(self.view.hand)
        return min(_MOST_DEALS, int(self.work * share) // (options * cards_left))

    def best(self, effort: float = 1) -> Option:
        """A short round for all options, then a longer one for those that are still close."""
        options = self.options()
        if len(options) == 1:
            return options[0]
        leanings = self.leanings(options)
        first = self.trial(options, self.deals_for(len(options), effort * _FIRST_ROUND))
        scores = first.means + leanings
        ranked = np.argsort(-scores, kind="stable")[:_FINALISTS]
        leader = int(ranked[0])
        is_close = scores[leader] - scores <= _STANDARD_ERRORS * first.errors(leader)
        close = ranked[is_close[ranked]]
        if len(close) == 1:
            return options[leader]
        finalists = [options[index] for index in close]
        second = self.trial(finalists, self.deals_for(len(close), effort * (1 - _FIRST_ROUND)))
        both = Trial(
            np.hstack((first.tricks[close], second.tricks)),
            np.hstack((first.weights, second.weights)),
        )
        winner: Option = finalists[(both.means + leanings[close]).argmax()]
        return winner


def each_deal(options: int, deals: int) -> Ints:
    """An index that repeats all the deals once for each option."""
    return np.tile(np.arange(deals), options)
