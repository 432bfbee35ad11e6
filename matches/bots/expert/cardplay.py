"""Which card to play."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from matches.bots.fast.bits import BIT, Floats
from matches.bots.fast.games import Games
from matches.bots.memory import Memory, winners
from matches.rules import Play

from .endgame import best_response
from .reading import read_the_play
from .search import Question, Trial, each_deal

ENDGAME_TRICKS = 4

_LEANING = 0.004  # tricks for each point of the policy's score
_LOWEST_SCORE = -8


class WhichCard(Question[Play]):
    work = 70_000

    def options(self) -> Sequence[Play]:
        """One card of each run of equals. Before the ending, needlessly high ones are left out."""
        view = self.view
        runs = Memory(view).runs()
        if not view.trick.cards:
            return [Play(run[-1]) for run in runs]
        cards = [run[0] for run in runs]
        if len(view.hand) > ENDGAME_TRICKS:
            lowest = {card.suit: card for card in reversed(cards)}.values()
            is_last = len(view.trick.cards) == 2
            winning = winners(view)[: 1 if is_last else None]
            cards = [card for card in cards if card in lowest or card in winning]
        return [Play(card) for card in cards]

    def leanings(self, options: Sequence[Play]) -> Floats:
        games = self._candidates[0].select(np.zeros(len(options), np.intp))
        cards, scores = self.learnt.policy.scored_cards(games)
        same = games.are_equal(cards, np.array([BIT[option.card] for option in options]))
        behind: Floats = np.where(same, scores - scores.max(), -np.inf).max(0)
        leanings: Floats = _LEANING * behind.clip(_LOWEST_SCORE)
        return leanings

    def trial(self, options: Sequence[Play], deals: int) -> Trial:
        candidates, likelihoods = self._candidates
        # Evenly spaced lots: a likely deal is played once and counted several times.
        totals = likelihoods.cumsum()
        lots = (np.arange(deals) + self.rng.random()) * totals[-1] / deals
        chosen, counts = np.unique(totals[:-1].searchsorted(lots), return_counts=True)
        index = each_deal(len(options), len(chosen))
        games, weights = candidates.select(chosen[index]), counts.astype(float)
        cards = np.repeat([BIT[option.card] for option in options], len(chosen))
        games.play(cards)
        if len(self.view.hand) > ENDGAME_TRICKS:
            return Trial(self.play_out(games, len(chosen)), weights)
        tricks = best_response(games, self.seat, cards, weights[index], self.learnt.policy)
        return Trial(tricks.reshape(len(options), -1).astype(float), weights)

    @cached_property
    def _candidates(self) -> tuple[Games, Floats]:
        return read_the_play(self.belief, self.learnt, self.rng)
