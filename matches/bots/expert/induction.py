"""Continuation values for the games that the shipped table was not made for.

It is the same backward induction, over sample hands that the hand evaluator judges, and for any
contracts and any number of deals. Values are in the unit of `Openings.worth`.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from matches.bots.fast.bits import SUITS, Floats
from matches.bots.fast.dealing import deal_around, first_cards
from matches.bots.fast.opening import Openings
from matches.bots.fast.weights import shipped
from matches.rules import Announcement, HouseRules, Kupon
from matches.rules.announcements import SUIT_CONTRACTS

from .passes import PasState

_HANDS = 96
_DEALS_PER_HAND = 16
_TRICKS_PER_DRAW = 0.4
_SPREAD_OF_DRAWS = 2.0
_HORIZON = 6  # deals; with `repeat`, later ones hardly change what a pas is worth


class RemainingContracts(NamedTuple):
    """What a seat has left to announce. The suits are alike, so they stand for any as many."""

    contracts: tuple[Announcement, ...]
    deals: int
    repeat: bool

    @classmethod
    def of(
        cls, contracts: tuple[Announcement, ...], deals: int, repeat: bool
    ) -> "RemainingContracts":
        others = tuple(each for each in contracts if not each.trump)
        suits = SUIT_CONTRACTS[: len(contracts) - len(others)]
        return cls((*suits, *others), min(deals, _HORIZON), repeat)

    def after(self, contract: Announcement) -> "RemainingContracts":
        left = tuple(each for each in self.contracts if self.repeat or each is not contract)
        return self.of(left, self.deals - 1, self.repeat)


class ContinuationValues:
    def __init__(self, kupon: Kupon, announce_on: int) -> None:
        rng, evaluator = np.random.default_rng(0), shipped().evaluator
        places = deal_around(first_cards(announce_on, _HANDS, rng).repeat(_DEALS_PER_HAND), rng)

        def mean_worth(contract: Announcement) -> Floats:
            openings = Openings(HouseRules(kupon=kupon), contract, 0, places[:3].copy(), places[3])
            openings.exchange(evaluator)
            means: Floats = openings.worth(evaluator).reshape(_HANDS, -1).mean(1)
            return means

        suits = np.array([mean_worth(each) for each in SUIT_CONTRACTS])
        # Each hand counts four times, with its suits renamed, so that no suit is the lucky one.
        self._worth = {
            each: np.roll(suits, shift, 0).ravel() for shift, each in enumerate(SUIT_CONTRACTS)
        } | {
            each: np.tile(mean_worth(each), len(SUITS))
            for each in (Announcement.NO_TRUMP, Announcement.MISERE)
        }
        draws = rng.normal(0, _SPREAD_OF_DRAWS, _HANDS * len(SUITS) // 2)
        self._draws = np.concatenate((draws, -draws))
        self._values: dict[tuple[RemainingContracts, PasState, int | None], float] = {}

    def value(
        self, remaining: RemainingContracts, state: PasState, draws: int | None = None
    ) -> float:
        """Of the seat's deals to come, before it sees the first one's cards."""
        if not remaining.deals:
            return 0.0
        if (remaining, state, draws) not in self._values:
            from_draws = _TRICKS_PER_DRAW * (self._draws if draws is None else draws)
            ways = [
                self._worth[each]
                + from_draws * bool(each.trump)
                + self.value(remaining.after(each), state.next_turn)
                for each in remaining.contracts
            ]
            best = np.max(ways, 0)
            if state.may_pass:
                # A new hand has the same draws.
                same_draws = from_draws * (draws is None and bool(remaining.contracts[0].trump))
                best = np.maximum(best, self.value(remaining, state.after_pas, draws) + same_draws)
            self._values[remaining, state, draws] = float(best.mean())
        return self._values[remaining, state, draws]


@cache
def continuation_values_for(kupon: Kupon, announce_on: int) -> ContinuationValues:
    return ContinuationValues(kupon, announce_on)
