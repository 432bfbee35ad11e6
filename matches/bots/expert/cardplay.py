"""Which card to play."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from matches.bots.club import usual_card, worth_keeping
from matches.bots.dominance import undominated
from matches.bots.fast.bits import BIT, Floats
from matches.bots.heuristics import is_misere
from matches.bots.memory import Memory, winners
from matches.rules import Card, Play

from .search import Evaluation, Search, each_deal

_ENDING = 4  # tricks, in which every card is an option
# Of the opponents in rollouts. Against strong ones alone, it would never play for an error.
_CLUB_PLAYERS = 0.3
_PRIOR_WEIGHT = 0.002  # tricks for each unit of the policy's logit
_LOWEST_LOGIT = -8
_THROWING_A_MASTER = 0.04  # tricks that it must gain: noise is no reason to discard an ace


class CardSearch(Search[Play]):
    budget = 15_000
    horizon = 6

    def best(self, one_round: int | None = None) -> Play:
        """The search's card, or one that dominates it: rollouts can miss a rare layout."""
        card = super().best(one_round).card
        return Play(undominated(self._memory, card, for_match=self.for_match))

    def options(self) -> Sequence[Play]:
        """One card of each run of equals. Before the ending, the least likely are left out."""
        view = self.view
        runs = self._memory.runs()
        if not view.trick.cards:
            return [Play(run[-1]) for run in runs]
        cards = [run[0] for run in runs]
        if len(view.hand) > _ENDING and is_misere(view):
            # The highest of a suit that stays under, and the winners that could be the right one.
            winning = winners(view)
            ducking = {card.suit: card for card in cards if card not in winning}.values()
            cards = [*ducking, *[card for card in cards if card in winning][-1:]]
            if winning and len(view.trick.cards) == 1 and winning[0] not in cards:
                cards.append(winning[0])
        elif len(view.hand) > _ENDING:
            lowest = {card.suit: card for card in reversed(cards)}.values()
            is_last = len(view.trick.cards) == 2
            winning = winners(view)[: 1 if is_last else None]
            cards = [card for card in cards if card in lowest or card in winning]
        return [Play(card) for card in cards]

    def priors(self, options: Sequence[Play]) -> Floats:
        games = self.belief.as_known.select(np.zeros(len(options), np.intp))
        cards, logits = self.model.policy.card_logits(games)
        same = games.are_equal(cards, np.array([BIT[option.card] for option in options]))
        behind: Floats = np.where(same, logits - logits.max(), -np.inf).max(0)
        priors: Floats = _PRIOR_WEIGHT * behind.clip(_LOWEST_LOGIT)
        return priors - [_THROWING_A_MASTER * self._throws_master(each.card) for each in options]

    def tie_breakers(self, options: Sequence[Play]) -> Sequence[Any]:
        """Prefer the club bot's card, then the one least worth keeping, or in misère the top."""
        memory, usual = self._memory, usual_card(self._memory)
        alike = next(run for run in memory.runs() if usual in run)
        keep = (lambda _, card: -card.rank) if is_misere(self.view) else worth_keeping
        return [(each.card not in alike, keep(memory, each.card)) for each in options]

    def evaluate(self, options: Sequence[Play], deals: int) -> Evaluation:
        sampled = self.belief.games(deals, self.rng)
        sampled.imitates[:] = self.rng.random(sampled.imitates.shape) < _CLUB_PLAYERS
        sampled.imitates[self.seat] = False
        games = sampled.select(each_deal(len(options), deals))
        games.play(np.repeat([BIT[option.card] for option in options], deals))
        return Evaluation(self.rollout(games, deals))

    def _throws_master(self, card: Card) -> bool:
        view = self.view
        loses = bool(view.trick.cards) and card not in winners(view)
        return loses and not is_misere(view) and self._memory.is_master(card)

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self.view)
