"""The decisions before the first lead."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from matches.bots.club_openings import ways_to_bury
from matches.bots.fast.bits import SUITS, Floats, Ints, mask_of
from matches.bots.fast.games import Games
from matches.bots.fast.opening import head_start
from matches.bots.manners import cards_to_bury, is_misere, open_announcements, open_contracts
from matches.rules import Announce, Announcement, Draw, Entitlement, Stop
from matches.rules.cards import Cards
from matches.rules.events import Started

from .planning import continuation_value
from .search import Evaluation, Search, each_deal

_WITHOUT_TRUMPS = (Announcement.NO_TRUMP, Announcement.MISERE)
_DISCARDS_TRIED = 7
_BLIND_KUPONS = 100  # that a burial is first judged with
_PRIOR_WEIGHT = 0.15


class AnnouncementSearch(Search[Announce]):
    """Judged by the score of this deal and of the seat's later ones."""

    budget = 130_000

    def options(self) -> Sequence[Announce]:
        return [Announce(each) for each in open_announcements(self.view.standings)]

    def evaluate(self, options: Sequence[Announce], deals: int) -> Evaluation:
        sampled = self.belief.determinize(deals, self.rng)
        said = [option.announcement for option in options]
        later = [
            continuation_value(self.model.continuation, self.view.standings, each) for each in said
        ]
        worth = np.array(later)[:, None].repeat(deals, 1)
        with_trumps = [row for row, each in enumerate(said) if each.trump]
        without = ([row] for row, each in enumerate(said) if each in _WITHOUT_TRUMPS)
        for rows in filter(None, (with_trumps, *without)):
            batches = [
                replace(sampled, contract=said[row], hands=sampled.hands.copy()).finish(
                    self.model.evaluator, self.view.owed, exchange=True
                )
                for row in rows
            ]
            worth[rows] += self.rollout(Games.joined(batches), deals)
            worth[rows] += head_start(sampled.rules, said[rows[0]])
        return Evaluation(worth, np.ones(deals))


class DiscardSearch(Search[Cards]):
    budget = 160_000

    def options(self) -> Sequence[Cards]:
        view = self.view
        rest = ways_to_bury(
            (*view.hand, *view.kupon), cards_to_bury(view), from_top=is_misere(view)
        )
        ways = [tuple(sorted((*view.buried, *way))) for way in rest]
        ranked = np.argsort(-self._evaluations(ways), kind="stable")
        return [ways[index] for index in ranked[:_DISCARDS_TRIED]]

    def priors(self, options: Sequence[Cards]) -> Floats:
        return _PRIOR_WEIGHT * self._evaluations(options)

    def evaluate(self, options: Sequence[Cards], deals: int) -> Evaluation:
        openings = self.belief.determinize(deals, self.rng).select(each_deal(len(options), deals))
        openings.bury(np.repeat([mask_of(option) for option in options], deals))
        games = openings.finish(self.model.evaluator, self.view.owed, exchange=False)
        return Evaluation(self.rollout(games, deals), np.ones(deals))

    def _evaluations(self, options: Sequence[Cards]) -> Floats:
        contract, kept = self.view.standings.contract, ~np.array([*map(mask_of, options)])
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
    budget = 130_000

    def options(self) -> Sequence[Draw | Stop]:
        """A draw never makes a hand worse, unless misère is to follow."""
        draws = [move for move in self.view.legal_moves if isinstance(move, Draw)]
        standings = self.view.standings
        is_certain = not standings.contract and open_contracts(standings) == (Announcement.MISERE,)
        return [*draws, Stop()] if is_certain else draws

    def evaluate(self, options: Sequence[Draw | Stop], deals: int) -> Evaluation:
        sampled = self.belief.determinize(deals, self.rng)
        standings, evaluator = self.view.standings, self.model.evaluator
        exchange = Started(sampled.announcer) not in self.view.events
        batches = []
        for option in options:
            openings = replace(sampled, hands=sampled.hands.copy())
            if isinstance(option, Draw):
                openings.draw(self.seat, option.source, np.full(deals, SUITS.index(option.suit)))
            owed = self._owed_after(option)
            if not standings.contract:
                openings.draw_all(evaluator, owed)
                openings.announce(evaluator, open_contracts(standings))
                owed = []
            batches.append(openings.finish(evaluator, owed, exchange=exchange))
        return Evaluation(self.rollout(Games.joined(batches), deals), np.ones(deals))

    def _owed_after(self, option: Draw | Stop) -> list[Entitlement]:
        if isinstance(option, Stop):
            return [owed for owed in self.view.owed if owed.by != self.seat]
        used = (self.seat, option.source)
        return [o._replace(cards=o.cards - ((o.by, o.source) == used)) for o in self.view.owed]
