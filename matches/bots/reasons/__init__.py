"""Why one choice is better than another, for hints and reviews alike.

The modules here list the ideas that are true of the seat's view. Each idea claims the tricks that
it accounts for in the played-out lines, and only one that accounts for the gain is given.
"""

from matches.bots.heuristics import is_misere
from matches.rules import Announce, Draw, Move, Play, SeatView, Stop
from matches.rules.cards import Cards

from . import following, leading, misere, openings
from .kinds import CERTAIN, UNEXPLAINED, Explanation, Ideas, Reason
from .lines import Line, Lines
from .position import Position

__all__ = ["UNEXPLAINED", "Explanation", "Line", "Lines", "Reason", "explain"]

# Shares of the gain.
_MOST = 0.6
_ENOUGH = 0.35
_NOISE = 0.08  # tricks


def explain(view: SeatView, worse: Move | Cards, better: Move | Cards, lines: Lines) -> Explanation:
    """The first idea that accounts for most of the gain, or else the one that comes nearest.

    At the kupon, a choice is the four discards.
    """
    # Where the lines show no gain, there is nothing for an idea to account for.
    found = [
        (tricks, explanation)
        for tricks, explanation in ideas(view, worse, better, lines)
        if lines.gain >= _NOISE or tricks == CERTAIN
    ]
    for tricks, explanation in found:
        if tricks >= max(_NOISE, _MOST * lines.gain):
            return explanation
    tricks, explanation = max(found, key=lambda idea: idea[0], default=(0, UNEXPLAINED))
    return explanation if tricks >= max(_NOISE, _ENOUGH * lines.gain) else UNEXPLAINED


def ideas(view: SeatView, worse: Move | Cards, better: Move | Cards, lines: Lines) -> Ideas:
    match worse, better:
        case Play(card), Play(other):
            position = Position(view, card, other, lines)
            if is_misere(view):
                return misere.ideas(position)
            return following.ideas(position) if view.trick.cards else leading.ideas(position)
        case Announce(said), Announce(other_said):
            return openings.for_announcement(view, said, other_said, lines)
        case Draw() | Stop() as draw, Draw() | Stop() as other_draw:
            return openings.for_draw(view, draw, other_draw, lines)
    assert isinstance(worse, tuple)
    assert isinstance(better, tuple)
    return openings.for_discards(view, worse, better, lines)
