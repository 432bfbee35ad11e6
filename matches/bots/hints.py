"""The expert's move for a player, and why it is better than a move that they might make instead.

hint = hint_for(deal.view(seat), seed)
hint.moves  # what to highlight: one move, or all the cards still to bury blind
explain_hint(hint, names)  # from matches.wording.hints: the line to show
"""

from dataclasses import dataclass

from matches.rules import Bury, Move, Phase, SeatView, Start, Swap
from matches.rules.cards import Cards

from .memory import Memory
from .reasons import Explanation, Reason

__all__ = ["Hint", "Reason", "hint_for"]


@dataclass(frozen=True, kw_only=True)
class Hint(Explanation):
    """`rival` is the choice that the reason sets the move against: at the kupon, four discards."""

    move: Move
    further_moves: tuple[Move, ...] = ()
    rival: Move | Cards | None = None

    @property
    def moves(self) -> tuple[Move, ...]:
        """All the cards still to bury in a blind kupon; otherwise `move` alone."""
        return self.move, *self.further_moves


def hint_for(view: SeatView, seed: int) -> Hint:
    """The hint for the seat on turn. It depends on the arguments alone."""
    # NumPy and the tables load only where an expert plays.
    from . import expert
    from .expert.lines import explain_best
    from .expert.player import search_for

    if not view.on_turn:
        raise ValueError("The seat is not on turn.")
    if len(view.legal_moves) == 1:
        return Hint(Reason.ONLY_MOVE, move=view.legal_moves[0])
    move = expert.choose(view, seed)
    if isinstance(move, Start):
        return Hint(Reason.KUPON_DONE, move=move)
    if view.phase is Phase.PLAY and len(Memory(view).runs()) == 1:
        return Hint(Reason.ALL_EQUAL, move=move)

    search = search_for(view, f"hint {seed}", for_match=False, to_the_end=True)
    if view.phase is not Phase.KUPON:
        rival, found = explain_best(search, move)
        return Hint(**vars(found), move=move, rival=rival)
    plan = expert.planned_discards(view)
    if isinstance(move, Swap):
        without_it = tuple(sorted(move.take if card == move.give else card for card in plan))
        rival, found = explain_best(search, plan, [without_it])
        return Hint(**vars(found), move=move, rival=rival)
    rival, found = explain_best(search, plan)
    burials = (Bury(card) for card in plan if card in view.hand and Bury(card) != move)
    return Hint(**vars(found), move=move, further_moves=tuple(burials), rival=rival)
