"""Playing two choices out side by side, to see which of the seat's cards fare differently."""

from typing import Any

import numpy as np

from matches.bots.contrasts import Lines
from matches.bots.fast.bits import BIT, SUITS, Ints, mask_of, split_suits
from matches.bots.fast.games import Games
from matches.rules import Move, Play
from matches.rules.cards import Cards, of_suit

from .inference import infer
from .search import Search, each_deal

_DEALS = 160
# In tricks: smaller differences are not worth a sentence.
_LEAST_IN_SUIT = 0.2
_LEAST_BY_CARD = 0.2
# One card speaks for its suit if the two differences are this much alike.
_ALIKE = 0.6


def compare_lines(search: Search[Any], worse: Move | Cards, better: Move | Cards) -> Lines | None:
    """For two cards, or two sets of discards."""
    view, started = search.view, _started(search, worse, better)
    if started is None:
        return None
    took = _cards_that_win(search, *started).reshape(2, _DEALS)
    sign = -1 if started[0].is_misere else 1
    by_suit = np.bitwise_count(split_suits(took)).mean(1)
    gains = sign * (by_suit[1] - by_suit[0])
    best = int(gains.argmax())
    if gains[best] < _LEAST_IN_SUIT:
        return None
    for card in reversed(of_suit((*view.hand, *view.kupon), SUITS[best])):
        chances = (took & BIT[card] != 0).mean(1)
        gain = sign * (chances[1] - chances[0])
        if max(_LEAST_BY_CARD, _ALIKE * gains[best]) <= gain <= gains[best] / _ALIKE:
            return Lines(card.suit, card, *(round(float(each), 2) for each in chances[::-1]))
    return Lines(SUITS[best], None, *(round(float(each), 1) for each in by_suit[::-1, best]))


def _started(
    search: Search[Any], worse: Move | Cards, better: Move | Cards
) -> tuple[Games, Ints] | None:
    """The same deals after each choice, and the seat's hand at the start of the trick in each."""
    view, rng = search.view, search.rng
    if isinstance(worse, Play) and isinstance(better, Play):
        candidates, weights = infer(search.belief, search.model, rng)
        chosen = rng.choice(len(weights), _DEALS, p=weights / weights.sum())
        games = candidates.select(np.tile(chosen, 2))
        held = games.hands[search.seat].copy()
        games.play(np.repeat([BIT[worse.card], BIT[better.card]], _DEALS))
        return games, held
    if isinstance(worse, tuple) and isinstance(better, tuple):
        openings = search.belief.determinize(_DEALS, rng).select(each_deal(2, _DEALS))
        openings.bury(np.repeat([mask_of(worse), mask_of(better)], _DEALS))
        games = openings.finish(search.model.evaluator, view.owed, exchange=False)
        return games, games.hands[search.seat].copy()
    return None


def _cards_that_win(search: Search[Any], games: Games, held: Ints) -> Ints:
    seat, took = search.seat, np.zeros_like(held)
    won = np.full(len(games), search.view.won[seat])
    while True:
        if not games.cards_in_trick:
            took |= (held ^ games.hands[seat]) * (games.won[seat] > won)
            held, won = games.hands[seat].copy(), games.won[seat].copy()
        if games.over:
            return took
        games.play(search.model.policy.best_cards(games))
