"""The three levels, behind one function."""

from enum import StrEnum
from random import Random

from matches.rules import Move, Phase, SeatView, Start
from matches.rules.cards import KUPON_SIZE

from . import beginner, club


class Level(StrEnum):
    BEGINNER = "beginner"
    CLUB = "club"
    EXPERT = "expert"


def choose_move(view: SeatView, level: Level, seed: int) -> Move:
    """The bot's move for the seat on turn. It depends on the arguments alone."""
    moves = view.legal_moves
    if not moves:
        raise ValueError("The seat is not on turn.")
    if len(moves) == 1:
        return moves[0]
    if view.phase is Phase.KUPON and len(view.swaps) >= KUPON_SIZE:
        return Start()
    match Level(level):
        case Level.BEGINNER:
            return beginner.choose(view, Random(f"{seed} {len(view.events)}"))
        case Level.CLUB:
            return club.choose(view)
        case Level.EXPERT:
            from . import expert  # NumPy and the tables load only where an expert plays

            return expert.choose(view, seed)
