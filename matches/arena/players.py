"""Everyone who can enter the arena."""

from collections.abc import Callable
from random import Random

from matches.bots import Level, choose_move
from matches.bots.heuristics import candidate_announcements
from matches.rules import Announce, Deal, Move, Phase, SeatView, Start
from matches.rules.cards import KUPON_SIZE

Player = Callable[[Deal, int], Move]

RANDOM, FOR_POINTS, ISMCTS, ADVISE = "random", "expert-for-points", "ismcts", "advise"
OWN_PLAYERS = (RANDOM, *map(str, Level))


def bot(name: str) -> Player:
    """Each gets only the view of the seat on turn."""
    choose = {RANDOM: _at_random, FOR_POINTS: _for_points}.get(name) or (
        lambda view, seed: choose_move(view, Level(name), seed)
    )
    return lambda deal, seed: choose(deal.view(deal.turn), seed)


def _for_points(view: SeatView, seed: int) -> Move:
    """The expert, ignoring the standings."""
    from matches.bots import expert  # NumPy loads only where an expert plays

    moves = view.legal_moves
    return moves[0] if len(moves) == 1 else expert.choose(view, seed, for_match=False)


def _at_random(view: SeatView, seed: int) -> Move:
    rng = Random(seed)
    if view.phase is Phase.ANNOUNCE:
        return Announce(rng.choice(candidate_announcements(view.standings)))
    may_start = view.phase is Phase.KUPON and not view.standings.rules.is_blind
    if may_start and rng.randint(len(view.swaps), KUPON_SIZE) == KUPON_SIZE:
        return Start()
    return rng.choice(view.legal_moves)
