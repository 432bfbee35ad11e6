"""Playing out the card choices of a whole deal in one batch.

A step of the policy costs about as much for one deal as for three hundred. So the positions of
later tricks join the batch as it reaches them, and the deal is stepped through only once.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from matches.bots.expert.search import each_deal
from matches.bots.fast.bits import BIT, Ints, split_suits
from matches.bots.fast.games import Games
from matches.bots.fast.weights import shipped
from matches.rules import Card


class CardChoices(NamedTuple):
    """Determinizations with the seat on turn, and the cards to try in each."""

    deals: Games
    cards: Sequence[Card]


def tricks_by_suit(seat: int, positions: Sequence[CardChoices]) -> list[Ints]:
    """For each position, by card, deal and suit: the tricks that the seat takes from there on.

    A trick counts for the suit of the card that wins it. The positions are in the order of play.
    """
    if not positions:
        return []
    policy, waiting = shipped().policy, list(positions)
    games = positions[0].deals.select(np.zeros(0, np.intp))
    last_played = winners = np.zeros(0, np.int64)
    while not games.over:
        cards = policy.best_cards(games) if len(games) else last_played
        if waiting and waiting[0].deals.played == games.played:
            deals, tried = waiting.pop(0)
            games = _concatenate(games, deals.select(each_deal(len(tried), len(deals))))
            cards = np.append(cards, np.repeat([BIT[card] for card in tried], len(deals)))
            added = 0, len(games) - len(winners)
            last_played, winners = np.pad(last_played, added), np.pad(winners, added)
        last_played = np.where(games.turn == seat, cards, last_played)
        games.play(cards)
        if not games.cards_in_trick:
            winners = winners | last_played * (games.holder == seat)
    ends = np.cumsum([len(deals) * len(tried) for deals, tried in positions])
    counts = np.split(np.bitwise_count(split_suits(winners)).astype(np.int64), ends[:-1])
    return [
        each.reshape(len(tried), len(deals), -1)
        for each, (deals, tried) in zip(counts, positions, strict=True)
    ]


def _concatenate(first: Games, second: Games) -> Games:
    arrays: dict[str, Any] = {
        name: np.concatenate((value, getattr(second, name)), -1)
        for name, value in vars(first).items()
        if isinstance(value, np.ndarray)
    }
    return replace(first, **arrays)
