"""Which card to play."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from matches.bots.fast.bits import BIT, Floats
from matches.bots.fast.games import Games
from matches.bots.manners import is_misere
from matches.bots.memory import Memory, winners
from matches.rules import Play

from .endgame import best_response
from .inference import infer
from .search import Evaluation, Search, each_deal

ENDGAME_TRICKS = 4

_PRIOR_WEIGHT = 0.004  # tricks for each unit of the policy's logit
_LOWEST_LOGIT = -8


class CardSearch(Search[Play]):
    budget = 70_000

    def options(self) -> Sequence[Play]:
        """One card of each run of equals. Before the ending, the least likely are left out."""
        view = self.view
        runs = Memory(view).runs()
        if not view.trick.cards:
            return [Play(run[-1]) for run in runs]
        cards = [run[0] for run in runs]
        if len(view.hand) > ENDGAME_TRICKS and is_misere(view):
            # The highest of a suit that stays under, and the winners that could be the right one.
            winning = winners(view)
            ducking = {card.suit: card for card in cards if card not in winning}.values()
            cards = [*ducking, *[card for card in cards if card in winning][-1:]]
            if winning and len(view.trick.cards) == 1 and winning[0] not in cards:
                cards.append(winning[0])
        elif len(view.hand) > ENDGAME_TRICKS:
            lowest = {card.suit: card for card in reversed(cards)}.values()
            is_last = len(view.trick.cards) == 2
            winning = winners(view)[: 1 if is_last else None]
            cards = [card for card in cards if card in lowest or card in winning]
        return [Play(card) for card in cards]

    def priors(self, options: Sequence[Play]) -> Floats:
        games = self._candidates[0].select(np.zeros(len(options), np.intp))
        cards, logits = self.model.policy.card_logits(games)
        same = games.are_equal(cards, np.array([BIT[option.card] for option in options]))
        behind: Floats = np.where(same, logits - logits.max(), -np.inf).max(0)
        priors: Floats = _PRIOR_WEIGHT * behind.clip(_LOWEST_LOGIT)
        return priors

    def evaluate(self, options: Sequence[Play], deals: int) -> Evaluation:
        candidates, likelihoods = self._candidates
        # Systematic resampling: a likely deal is rolled out once and counted several times.
        totals = likelihoods.cumsum()
        points = (np.arange(deals) + self.rng.random()) * totals[-1] / deals
        chosen, counts = np.unique(totals[:-1].searchsorted(points), return_counts=True)
        index = each_deal(len(options), len(chosen))
        games, weights = candidates.select(chosen[index]), counts.astype(float)
        cards = np.repeat([BIT[option.card] for option in options], len(chosen))
        games.play(cards)
        if len(self.view.hand) > ENDGAME_TRICKS:
            return Evaluation(self.rollout(games, len(chosen)), weights)
        gains = best_response(games, self.seat, cards, weights[index], self.model.policy)
        return Evaluation(gains.reshape(len(options), -1).astype(float), weights)

    @cached_property
    def _candidates(self) -> tuple[Games, Floats]:
        return infer(self.belief, self.model, self.rng)
