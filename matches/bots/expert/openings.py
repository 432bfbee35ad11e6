"""The decisions before the first lead."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from matches.bots.club import ways_to_bury
from matches.bots.fast.bits import SUITS, Floats, mask_of
from matches.bots.fast.games import Games
from matches.bots.manners import open_announcements
from matches.rules import Announce, Announcement, Draw, Entitlement, Stop
from matches.rules.cards import Cards
from matches.rules.events import Started

from .planning import continuation_value
from .search import Evaluation, Search, each_deal

_DISCARDS_TRIED = 7
_PRIOR_WEIGHT = 0.15


class AnnouncementSearch(Search[Announce]):
    """Judged by the tricks of this deal and of the seat's later ones."""

    budget = 130_000

    def options(self) -> Sequence[Announce]:
        return [Announce(each) for each in open_announcements(self.view.standings)]

    def evaluate(self, options: Sequence[Announce], deals: int) -> Evaluation:
        sampled = self.belief.determinize(deals, self.rng)
        said = [option.announcement for option in options]
        later = [
            continuation_value(self.model.continuation, self.view.standings, each) for each in said
        ]
        tricks = np.array(later)[:, None].repeat(deals, 1)
        with_trumps = [row for row, each in enumerate(said) if each.trump]
        without = [row for row, each in enumerate(said) if each is Announcement.NO_TRUMP]
        for rows in filter(None, (with_trumps, without)):
            batches = [
                replace(sampled, trump=said[row].trump, hands=sampled.hands.copy()).finish(
                    self.model.evaluator, self.view.owed, exchange=True
                )
                for row in rows
            ]
            tricks[rows] += self.rollout(Games.joined(batches), deals)
        return Evaluation(tricks, np.ones(deals))


class DiscardSearch(Search[Cards]):
    budget = 160_000

    def options(self) -> Sequence[Cards]:
        ways = ways_to_bury((*self.view.hand, *self.view.kupon), 4)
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
        cards = mask_of((*self.view.hand, *self.view.kupon))
        hands = np.array([cards ^ mask_of(option) for option in options])
        return self.model.evaluator.of(hands, self.view.trump, announces=True)


class DrawSearch(Search[Draw | Stop]):
    budget = 130_000

    def options(self) -> Sequence[Draw | Stop]:
        """A draw never makes a hand worse, so the expert never stops early."""
        return [move for move in self.view.legal_moves if isinstance(move, Draw)]

    def evaluate(self, options: Sequence[Draw | Stop], deals: int) -> Evaluation:
        sampled = self.belief.determinize(deals, self.rng)
        exchange = Started(sampled.announcer) not in self.view.events
        batches = []
        for option in options:
            openings = replace(sampled, hands=sampled.hands.copy())
            if isinstance(option, Draw):
                openings.draw(self.seat, option.source, np.full(deals, SUITS.index(option.suit)))
            owed = self._owed_after(option)
            batches.append(openings.finish(self.model.evaluator, owed, exchange=exchange))
        return Evaluation(self.rollout(Games.joined(batches), deals), np.ones(deals))

    def _owed_after(self, option: Draw | Stop) -> list[Entitlement]:
        if isinstance(option, Stop):
            return [owed for owed in self.view.owed if owed.by != self.seat]
        used = (self.seat, option.source)
        return [o._replace(cards=o.cards - ((o.by, o.source) == used)) for o in self.view.owed]
