from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from matches.bots import club
from matches.bots.manners import is_misere, step_towards
from matches.rules import Move, Phase, SeatView
from matches.rules.cards import HAND_SIZE, Cards

from .cardplay import CardSearch
from .openings import AnnouncementSearch, DiscardSearch, DrawSearch
from .search import Search

_SEARCHES: dict[Phase, type[Search[Any]]] = {
    Phase.ANNOUNCE: AnnouncementSearch,
    Phase.KUPON: DiscardSearch,
    Phase.DRAW: DrawSearch,
    Phase.PLAY: CardSearch,
}


def search_for(view: SeatView, seed: int | str) -> Search[Any]:
    # `Random` takes any integer or text, where NumPy refuses negative seeds.
    rng = np.random.default_rng(Random(f"{seed} {len(view.events)}").getrandbits(128))
    return _SEARCHES[view.phase](view, rng)


def choose(view: SeatView, seed: int) -> Move:
    rules = view.standings.rules
    is_new_opening = rules.is_blind or rules.draw_early or rules.announce_on < HAND_SIZE
    if is_misere(view) or (is_new_opening and view.phase is not Phase.PLAY):
        return club.choose(view)
    if view.phase is Phase.KUPON:
        return step_towards(view, planned_discards(view))
    move: Move = search_for(view, seed).best()
    return move


def planned_discards(view: SeatView, seed: int = 0) -> Cards:
    """The same from one swap to the next: neither a move's seed nor the swaps so far count."""
    cards = tuple(sorted((*view.hand, *view.kupon)))
    return _discards(replace(view, hand=cards[:HAND_SIZE], kupon=cards[HAND_SIZE:], swaps=()), seed)


@lru_cache(maxsize=64)
def _discards(view: SeatView, seed: int) -> Cards:
    discards: Cards = search_for(view, seed).best()
    return discards
