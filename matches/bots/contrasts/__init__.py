"""Why one choice is better than another: the first fact, of a list, that the seat could see."""

from matches.rules import Announce, Draw, Move, Play, SeatView, Stop
from matches.rules.cards import Cards

from . import cards, openings
from .kinds import Contrast, Lines, Why

__all__ = ["Contrast", "Lines", "Why", "contrast"]


def contrast(view: SeatView, worse: Move | Cards, better: Move | Cards) -> Contrast | None:
    """At the kupon, a choice is the four discards."""
    match worse, better:
        case Play(card), Play(other):
            found = cards.between(view, card, other)
        case Announce(said), Announce(other_said):
            found = openings.between_announcements(view, said, other_said)
        case Draw() | Stop() as draw, Draw() | Stop() as other_draw:
            found = openings.between_draws(view, draw, other_draw)
        case _:
            assert isinstance(worse, tuple)
            assert isinstance(better, tuple)
            found = openings.between_discards(view, worse, better)
    return next(found, None)
