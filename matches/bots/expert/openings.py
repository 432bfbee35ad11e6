"""The decisions before the first lead."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

import numpy as np

from matches.bots.club_openings import draw_gain, ways_to_bury
from matches.bots.drawing import useful_draws
from matches.bots.fast.bits import BIT, SUITS, Flags, Floats, Ints, cards_of, mask_of
from matches.bots.fast.games import Games
from matches.bots.fast.opening import head_start
from matches.bots.heuristics import (
    candidate_announcements,
    candidate_contracts,
    cards_to_bury,
    is_misere,
)
from matches.rules import Announce, Announcement, Draw, Entitlement, Stop
from matches.rules.cards import Cards
from matches.rules.events import Started

from .planning import continuation_value
from .search import Evaluation, Search, each_deal
from .stakes import stakes_for

_WITHOUT_TRUMPS = (Announcement.NO_TRUMP, Announcement.MISERE)
_PLAIN_DISCARDS, _OTHER_DISCARDS = 6, 3
_ODD_DISCARDS = 0.03  # tricks that burying from the middle of a suit must gain
_BLIND_KUPONS = 60  # that a burial is first judged with
_PRIOR_WEIGHT = 0.15


class AnnouncementSearch(Search[Announce]):
    """Judged by the score of this deal and of the seat's later ones."""

    budget = 36_000

    def options(self) -> Sequence[Announce]:
        return [Announce(each) for each in candidate_announcements(self.view.standings)]

    def evaluate(
        self, options: Sequence[Announce], deals: int, *, with_draws: bool = True
    ) -> Evaluation:
        sampled = self.belief.determinize(deals, self.rng)
        standings, owed = self.view.standings, self.view.owed if with_draws else ()
        said = [option.announcement for option in options]
        later = [
            continuation_value(self.model.continuation, standings, each, with_draws=with_draws)
            for each in said
        ]
        worth = np.array(later)[:, None].repeat(deals, 1)
        with_trumps = [row for row, each in enumerate(said) if each.trump]
        without = ([row] for row, each in enumerate(said) if each in _WITHOUT_TRUMPS)
        for rows in filter(None, (with_trumps, *without)):
            batches = [
                replace(sampled, contract=said[row], hands=sampled.hands.copy()).finish(
                    self.model.evaluator, owed, exchange=True
                )
                for row in rows
            ]
            worth[rows] += self._worth(Games.joined(batches), deals)
        return Evaluation(worth)

    def _worth(self, games: Games, deals: int) -> Floats:
        """By contract and deal, in the unit of the continuation values."""
        standings = self.view.standings
        if not self.for_match:
            return self.rollout(games, deals) + head_start(games.rules, games.contract)
        won = self.model.policy.rollout(games)
        utilities = stakes_for(standings, games.contract, self.seat).utilities(won)
        ordinary = stakes_for(standings, Announcement.NO_TRUMP, self.seat)
        scores = [ordinary.equivalent_score(row.mean()) for row in utilities.reshape(-1, deals)]
        # The tricks keep their spread, by which the search tells which options are close.
        gains = games.gains(self.seat).reshape(-1, deals)
        shifts = np.array(scores) + games.rules.target_list[0] - gains.mean(1)
        worth: Floats = gains + shifts[:, None]
        return worth


class DiscardSearch(Search[Cards]):
    budget = 44_000

    def options(self) -> Sequence[Cards]:
        """The best ways to bury from the ends of the suits, and the best few of all the others."""
        view, buried = self.view, mask_of(self.view.buried)
        cards, count = (*view.hand, *view.kupon), cards_to_bury(view)
        every = buried + np.array([*map(sum, combinations([BIT[card] for card in cards], count))])
        others = every[~np.isin(every, self._from_the_ends) & self._takes_ends_of_runs(every)]
        shortlists = (
            ways[np.argsort(-self._evaluations(ways), kind="stable")[:most]]
            for ways, most in ((self._from_the_ends, _PLAIN_DISCARDS), (others, _OTHER_DISCARDS))
        )
        return [cards_of(int(way)) for ways in shortlists for way in ways]

    def priors(self, options: Sequence[Cards]) -> Floats:
        ways = np.array([*map(mask_of, options)])
        is_odd = ~np.isin(ways, self._from_the_ends)
        priors: Floats = _PRIOR_WEIGHT * self._evaluations(ways) - _ODD_DISCARDS * is_odd
        return priors

    def evaluate(self, options: Sequence[Cards], deals: int) -> Evaluation:
        openings = self.belief.determinize(deals, self.rng).select(each_deal(len(options), deals))
        openings.bury(np.repeat([mask_of(option) for option in options], deals))
        games = openings.finish(self.model.evaluator, self.view.owed, exchange=False)
        return Evaluation(self.rollout(games, deals))

    @cached_property
    def _from_the_ends(self) -> Ints:
        view = self.view
        cards = (*view.hand, *view.kupon)
        ways = ways_to_bury(cards, cards_to_bury(view), from_top=is_misere(view))
        return np.array([mask_of((*view.buried, *way)) for way in ways])

    def _takes_ends_of_runs(self, ways: Ints) -> Flags:
        """Of touching cards it makes no difference which goes, so only one choice is tried."""
        kept = mask_of((*self.view.hand, *self.view.kupon)) & ~ways
        plain: Flags = (ways << 1 if is_misere(self.view) else ways >> 1) & kept == 0
        return plain

    def _evaluations(self, ways: Ints) -> Floats:
        contract, kept = self.view.standings.contract, ~ways
        assert contract
        gains: Floats = self.model.evaluator.of(self._cards & kept[:, None], contract, True).mean(1)
        return gains

    @cached_property
    def _cards(self) -> Ints:
        """The hand with the kupon, or with each of many that a blind one may be."""
        if not self.view.standings.rules.is_blind:
            return np.array([mask_of((*self.view.hand, *self.view.kupon))])
        sampled = self.belief.determinize(_BLIND_KUPONS, self.rng)
        cards: Ints = sampled.hands[self.seat] | sampled.kupon
        return cards


class DrawSearch(Search[Draw | Stop]):
    budget = 36_000

    def options(self) -> Sequence[Draw | Stop]:
        """The draws to compare. A draw never makes a hand worse, unless misère is to follow."""
        draws = useful_draws(self.view)
        standings = self.view.standings
        is_certain = not standings.contract and candidate_contracts(standings) == (
            Announcement.MISERE,
        )
        return [*draws, Stop()] if is_certain or not draws else draws

    def priors(self, options: Sequence[Draw | Stop]) -> Floats:
        view = self.view
        if Stop() in options:
            return np.array([_PRIOR_WEIGHT * (each == Stop()) for each in options])
        gains = [draw_gain(view, each, view.trump) for each in options if isinstance(each, Draw)]
        priors: Floats = _PRIOR_WEIGHT * np.array(gains)
        return priors

    def evaluate(self, options: Sequence[Draw | Stop], deals: int) -> Evaluation:
        sampled = self.belief.determinize(deals, self.rng)
        standings, evaluator = self.view.standings, self.model.evaluator
        exchange = Started(sampled.announcer) not in self.view.events
        batches = []
        for option in options:
            openings = replace(sampled, hands=sampled.hands.copy())
            if isinstance(option, Draw):
                openings.draw(self.seat, option.source, np.full(deals, SUITS.index(option.suit)))
            owed = self.owed_after(option)
            if not standings.contract:
                openings.draw_all(evaluator, owed)
                openings.announce(evaluator, candidate_contracts(standings))
                owed = []
            batches.append(openings.finish(evaluator, owed, exchange=exchange))
        return Evaluation(self.rollout(Games.joined(batches), deals))

    def owed_after(self, option: Draw | Stop) -> list[Entitlement]:
        if isinstance(option, Stop):
            return [owed for owed in self.view.owed if owed.by != self.seat]
        used = (self.seat, option.source)
        return [o._replace(cards=o.cards - ((o.by, o.source) == used)) for o in self.view.owed]
