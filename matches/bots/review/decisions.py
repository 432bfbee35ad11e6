"""The moments of a deal at which a player had a real choice."""

from typing import NamedTuple

from matches.bots.memory import Memory
from matches.rules import Deal, Move, Phase, Play, SeatView
from matches.rules.cards import Cards

# At the kupon, the four discards.
Choice = Move | Cards


class Decision(NamedTuple):
    """`move_index` counts the deal's moves."""

    move_index: int
    seat: int
    view: SeatView
    chosen: Choice


def as_dealt(deal: Deal) -> Deal:
    """A finished deal, back before its first move."""
    if deal.phase is not Phase.OVER:
        raise ValueError("Only a finished deal can be reviewed.")
    return Deal.begin(deal.standings.with_lines(deal.standings.lines[:-1]), deal.dealt)


def decisions(deal: Deal) -> list[Decision]:
    """The whole kupon exchange, or blind burial, is one decision: which four cards to discard."""
    state, found = as_dealt(deal), []
    for move_index, move in enumerate(deal.moves):
        seat = state.turn
        assert seat is not None
        view = state.view(seat)
        if _offers_choice(view):
            chosen = tuple(sorted(deal.kupon)) if view.phase is Phase.KUPON else move
            found.append(Decision(move_index, seat, view, chosen))
        state = state.apply(move)
    return found


def are_alike(view: SeatView, one: Choice, other: Choice) -> bool:
    if isinstance(one, Play) and isinstance(other, Play):
        return any(one.card in run and other.card in run for run in Memory(view).runs())
    return one == other


def _offers_choice(view: SeatView) -> bool:
    if view.phase is Phase.KUPON:
        return not view.swaps and not view.buried
    return len(Memory(view).runs() if view.phase is Phase.PLAY else view.legal_moves) > 1
