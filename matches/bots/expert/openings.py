"""The decisions before the first lead."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from matches.bots.club import low_discards
from matches.bots.fast.bits import SUITS, Floats, mask_of
from matches.bots.fast.games import Games
from matches.bots.manners import open_announcements
from matches.rules import Announce, Announcement, Draw, Entitlement, Stop
from matches.rules.cards import Cards
from matches.rules.events import Started

from .planning import outlook_after
from .search import Question, Trial, each_deal

_DISCARDS_TRIED = 7
_TRUST_IN_COUNT = 0.15


class WhichAnnouncement(Question[Announce]):
    """Judged by the tricks of this deal and of the seat's later ones."""

    work = 130_000

    def options(self) -> Sequence[Announce]:
        return [Announce(each) for each in open_announcements(self.view.standings)]

    def trial(self, options: Sequence[Announce], deals: int) -> Trial:
        imagined = self.belief.imagine(deals, self.rng)
        said = [option.announcement for option in options]
        later = [outlook_after(self.learnt.outlook, self.view.standings, each) for each in said]
        tricks = np.array(later)[:, None].repeat(deals, 1)
        with_trumps = [row for row, each in enumerate(said) if each.trump]
        without = [row for row, each in enumerate(said) if each is Announcement.NO_TRUMP]
        for rows in filter(None, (with_trumps, without)):
            batches = [
                replace(imagined, trump=said[row].trump, hands=imagined.hands.copy()).finish(
                    self.learnt.count, self.view.owed, exchange=True
                )
                for row in rows
            ]
            tricks[rows] += self.play_out(Games.joined(batches), deals)
        return Trial(tricks, np.ones(deals))


class WhichDiscards(Question[Cards]):
    work = 160_000

    def options(self) -> Sequence[Cards]:
        ways = low_discards((*self.view.hand, *self.view.kupon))
        ranked = np.argsort(-self._counts(ways), kind="stable")
        return [ways[index] for index in ranked[:_DISCARDS_TRIED]]

    def leanings(self, options: Sequence[Cards]) -> Floats:
        return _TRUST_IN_COUNT * self._counts(options)

    def trial(self, options: Sequence[Cards], deals: int) -> Trial:
        openings = self.belief.imagine(deals, self.rng).select(each_deal(len(options), deals))
        openings.bury(np.repeat([mask_of(option) for option in options], deals))
        games = openings.finish(self.learnt.count, self.view.owed, exchange=False)
        return Trial(self.play_out(games, deals), np.ones(deals))

    def _counts(self, options: Sequence[Cards]) -> Floats:
        cards = mask_of((*self.view.hand, *self.view.kupon))
        hands = np.array([cards ^ mask_of(option) for option in options])
        return self.learnt.count.of(hands, self.view.trump, announces=True)


class WhichDraw(Question[Draw | Stop]):
    work = 130_000

    def options(self) -> Sequence[Draw | Stop]:
        """A draw never makes a hand worse, so the expert never stops early."""
        return [move for move in self.view.legal_moves if isinstance(move, Draw)]

    def trial(self, options: Sequence[Draw | Stop], deals: int) -> Trial:
        imagined = self.belief.imagine(deals, self.rng)
        exchange = Started(imagined.announcer) not in self.view.events
        batches = []
        for option in options:
            openings = replace(imagined, hands=imagined.hands.copy())
            if isinstance(option, Draw):
                openings.draw(self.seat, option.source, np.full(deals, SUITS.index(option.suit)))
            owed = self._owed_after(option)
            batches.append(openings.finish(self.learnt.count, owed, exchange=exchange))
        return Trial(self.play_out(Games.joined(batches), deals), np.ones(deals))

    def _owed_after(self, option: Draw | Stop) -> list[Entitlement]:
        if isinstance(option, Stop):
            return [owed for owed in self.view.owed if owed.by != self.seat]
        used = (self.seat, option.source)
        return [o._replace(cards=o.cards - ((o.by, o.source) == used)) for o in self.view.owed]
