"""The moments of a deal at which a player had a real choice."""

from typing import NamedTuple

from matches.bots.memory import Memory
from matches.rules import Announcement, Bury, Deal, Move, Phase, Play, SeatView, Start
from matches.rules.cards import Cards
from matches.rules.claim import can_claim, claim_moves
from matches.rules.standings import TRICKS_IN_DEAL

# At the kupon, the four discards.
Choice = Move | Cards


class Decision(NamedTuple):
    """`move_index` counts the deal's moves. `missed` is `tricks_missed` from this trick on."""

    move_index: int
    seat: int
    view: SeatView
    chosen: Choice
    missed: float


def tricks_missed(contract: Announcement, taken: float, played: int = TRICKS_IN_DEAL) -> float:
    """How much better a seat could have done: the tricks that it lost, or in misère took."""
    return played - taken if contract.sign > 0 else taken


def as_dealt(deal: Deal) -> Deal:
    """A finished deal, back before its first move."""
    if deal.phase is not Phase.OVER:
        raise ValueError("Only a finished deal can be reviewed.")
    return Deal.begin(deal.standings.with_lines(deal.standings.lines[:-1]), deal.dealt)


def decisions(deal: Deal) -> list[Decision]:
    """The whole kupon exchange, or blind burial, is one decision: which four cards to discard."""
    state, found, contract = as_dealt(deal), [], deal.standings.contract
    for move_index, move in enumerate(deal.moves):
        seat = state.turn
        assert seat is not None
        view = state.view(seat)
        if can_claim(view) and claim_moves(state, seat) == deal.moves[move_index:]:
            break  # A claim plays everyone's cards for them.
        if _offers_choice(view):
            chosen = tuple(sorted(deal.kupon)) if view.phase is Phase.KUPON else move
            taken, left = deal.won[seat] - state.won[seat], TRICKS_IN_DEAL - len(state.tricks)
            missed = tricks_missed(contract, taken, left) if contract else left
            found.append(Decision(move_index, seat, view, chosen, missed))
        state = state.apply(move)
    return found


def last_move_of(deal: Deal, decision: Decision) -> int:
    """The index of the move that settled it. Only the kupon takes more than one."""
    if decision.view.phase is not Phase.KUPON:
        return decision.move_index
    return max(at for at, move in enumerate(deal.moves) if isinstance(move, Start | Bury))


def are_alike(view: SeatView, one: Choice, other: Choice) -> bool:
    if isinstance(one, Play) and isinstance(other, Play):
        return any(one.card in run and other.card in run for run in Memory(view).runs())
    return one == other


def _offers_choice(view: SeatView) -> bool:
    if view.phase is Phase.KUPON:
        return not view.swaps and not view.buried
    return len(Memory(view).runs() if view.phase is Phase.PLAY else view.legal_moves) > 1
