"""Facts that speak for a card in misère."""

from matches.rules import Play

from .layouts import could_hold
from .memory import Memory, winners
from .reasons import Hint, Reason


def for_card(memory: Memory, move: Play) -> Hint | None:
    view, card = memory.view, move.card
    run = next(run for run in memory.runs() if card in run)
    is_highest = memory.held(card.suit)[-1] in run
    if not view.trick.cards:
        return _lead(memory, move)
    if card.suit is not view.trick.cards[0].suit:
        return Hint(move, Reason.SHEDS, suit=card.suit) if is_highest else None
    winning = winners(view)
    if card not in winning:
        return Hint(move, Reason.DUCKS, card=view.trick.best(None))
    if not memory.still_to_play:
        return Hint(move, Reason.WINS_ANYWAY) if is_highest and winning == view.playable else None
    return _may_be_beaten(memory, move) if winning[0] in run else None


def _lead(memory: Memory, move: Play) -> Hint | None:
    card, out = move.card, memory.out(move.card.suit)
    if out and card < out[0] and _may_be_beaten(memory, move):
        return Hint(move, Reason.NONE_LOWER, suit=card.suit)
    if memory.held(card.suit) == (card,):
        return Hint(move, Reason.LAST_OF_SUIT, suit=card.suit)
    return _may_be_beaten(memory, move)


def _may_be_beaten(memory: Memory, move: Play) -> Hint | None:
    suit = move.card.suit
    higher = [other for other in memory.out(suit) if other > move.card]
    if not any(could_hold(memory, seat, card) for seat in memory.still_to_play for card in higher):
        return None
    return Hint(move, Reason.MAY_BE_BEATEN, suit=suit, count=len(higher))
