"""Which card to play."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from matches.bots.fast.bits import BIT, Floats, Ints, mask_of, whole_suits
from matches.bots.fast.games import Games
from matches.bots.fast.policy import softmax
from matches.bots.memory import Memory
from matches.rules import Play

from .belief import plays
from .endgame import best_response
from .search import Question, Trial, each_deal

ENDGAME_TRICKS = 4

_INFERENCE_WORK = 50_000
_MOST_CANDIDATE_DEALS = 3000
_READING_SHARPNESS = 0.4  # of the policy's scores: people are less sure than it is
_ODD_PLAY_CHANCE = 0.06
_LEANING = 0.004  # tricks for each point of the policy's score
_LOWEST_SCORE = -8


class WhichCard(Question[Play]):
    work = 90_000

    def options(self) -> Sequence[Play]:
        """One card of each run of equals. Before the ending, discards come from the bottom."""
        view = self.view
        runs = Memory(view).runs()
        if not view.trick.cards:
            return [Play(run[-1]) for run in runs]
        cards = [run[0] for run in runs]
        if len(view.hand) > ENDGAME_TRICKS:
            lowest = {card.suit: card for card in reversed(cards)}
            in_play = (view.trump, view.trick.cards[0].suit)
            cards = [card for card in cards if card.suit in in_play or card == lowest[card.suit]]
        return [Play(card) for card in cards]

    def leanings(self, options: Sequence[Play]) -> Floats:
        games = self._candidates[0].select(np.zeros(len(options), np.intp))
        cards, scores = self.learnt.policy.scored_cards(games)
        same = _are_equal(games, cards, np.array([BIT[option.card] for option in options]))
        return _LEANING * np.where(same, scores - scores.max(), -np.inf).max(0).clip(_LOWEST_SCORE)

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
        if len(self.view.hand) <= ENDGAME_TRICKS:
            tricks = best_response(games, self.seat, cards, weights[index], self.learnt.policy)
        else:
            tricks = self.learnt.policy.play_out(games)[self.seat]
        return Trial(tricks.reshape(len(options), -1).astype(float), weights)

    @cached_property
    def _candidates(self) -> tuple[Games, Floats]:
        """Deals at this card, and how well each explains what the others have played."""
        size = min(_MOST_CANDIDATE_DEALS, _INFERENCE_WORK // (1 + len(self.view.played)))
        games = self.belief.imagine(size, self.rng).finish(self.learnt.count, (), exchange=False)
        likelihoods = np.ones(size)
        for seat, card in plays(self.view):
            played = np.full(size, mask_of([card]))
            if seat != self.seat:
                cards, scores = self.learnt.policy.scored_cards(games)
                chances = softmax(scores * _READING_SHARPNESS) * _are_equal(games, cards, played)
                likelihoods *= _ODD_PLAY_CHANCE + chances.sum(0)
            games.play(played)
        return games, likelihoods


def _are_equal(games: Games, cards: Ints, played: Ints) -> Ints:
    """Whether the seat on turn could swap each card for the played one and change nothing."""
    between = np.abs(cards - played)
    same_suit = cards & whole_suits(played) != 0
    equal: Ints = same_suit & (between & games.unseen(games.hand()) == 0)
    if games.position:
        equal &= (cards & games.beaters == 0) == (played & games.beaters == 0)
    return equal
