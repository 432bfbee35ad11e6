from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from matches.bots.manners import swap_towards
from matches.rules import Move, Phase, SeatView
from matches.rules.cards import HAND_SIZE, Cards

from .cardplay import WhichCard
from .openings import WhichAnnouncement, WhichDiscards, WhichDraw
from .search import Question

_QUESTIONS: dict[Phase, type[Question[Any]]] = {
    Phase.ANNOUNCE: WhichAnnouncement,
    Phase.KUPON: WhichDiscards,
    Phase.DRAW: WhichDraw,
    Phase.PLAY: WhichCard,
}


def question_for(view: SeatView, seed: int | str) -> Question[Any]:
    # `Random` takes any integer or text, where NumPy refuses negative seeds.
    rng = np.random.default_rng(Random(f"{seed} {len(view.events)}").getrandbits(128))
    return _QUESTIONS[view.phase](view, rng)


def choose(view: SeatView, seed: int) -> Move:
    if view.phase is Phase.KUPON:
        return swap_towards(view, planned_discards(view))
    move: Move = question_for(view, seed).best()
    return move


def planned_discards(view: SeatView, seed: int = 0) -> Cards:
    """The same from one swap to the next: neither a move's seed nor the swaps so far count."""
    cards = tuple(sorted((*view.hand, *view.kupon)))
    return _discards(replace(view, hand=cards[:HAND_SIZE], kupon=cards[HAND_SIZE:], swaps=()), seed)


@lru_cache(maxsize=64)
def _discards(view: SeatView, seed: int) -> Cards:
    discards: Cards = question_for(view, seed).best()
    return discards
