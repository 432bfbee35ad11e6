from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from matches.bots.heuristics import step_towards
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


def search_for(
    view: SeatView, seed: int | str, *, for_match: bool = True, to_the_end: bool = False
) -> Search[Any]:
    """With `to_the_end`, rollouts leave nothing to the value network."""
    # `Random` takes any integer or text, where NumPy refuses negative seeds.
    rng = np.random.default_rng(Random(f"{seed} {len(view.events)}").getrandbits(128))
    return _SEARCHES[view.phase](view, rng, for_match=for_match, to_the_end=to_the_end)


def choose(view: SeatView, seed: int, *, for_match: bool = True) -> Move:
    """Without `for_match` it plays for its score, whatever the standings."""
    if view.phase is Phase.KUPON:
        return step_towards(view, planned_discards(view, for_match=for_match))
    move: Move = search_for(view, seed, for_match=for_match).best()
    return move


def planned_discards(view: SeatView, seed: int = 0, *, for_match: bool = True) -> Cards:
    """The four cards to discard. The plan stays the same through the moves of one exchange.

    Only cards that were buried against the plan call for a new one.
    """
    cards = tuple(sorted((*view.hand, *view.buried, *view.kupon)))
    start = replace(view, hand=cards[:HAND_SIZE], kupon=cards[HAND_SIZE:], swaps=(), buried=())
    plan = _discards(start, seed, for_match)
    return plan if set(view.buried) <= set(plan) else _discards(view, seed, for_match)


@lru_cache(maxsize=64)
def _discards(view: SeatView, seed: int, for_match: bool) -> Cards:
    discards: Cards = search_for(view, seed, for_match=for_match).best()
    return discards
