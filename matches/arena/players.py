"""Everyone who can enter the arena."""

from collections.abc import Callable
from random import Random

from matches.bots import Level, choose_move
from matches.bots.manners import open_announcements
from matches.rules import Announce, Move, Phase, SeatView, Start
from matches.rules.cards import KUPON_SIZE

Player = Callable[[SeatView, int], Move]

RANDOM, ISMCTS = "random", "ismcts"
OWN_PLAYERS = (RANDOM, *map(str, Level))


def bot(name: str) -> Player:
    if name == RANDOM:
        return _at_random
    return lambda view, seed: choose_move(view, Level(name), seed)


def _at_random(view: SeatView, seed: int) -> Move:
    rng = Random(seed)
    if view.phase is Phase.ANNOUNCE:
        return Announce(rng.choice(open_announcements(view.standings)))
    may_start = view.phase is Phase.KUPON and not view.standings.rules.is_blind
    if may_start and rng.randint(len(view.swaps), KUPON_SIZE) == KUPON_SIZE:
        return Start()
    return rng.choice(view.legal_moves)
