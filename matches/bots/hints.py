"""The expert's move for a player, with a reason that is true of the seat's view.

    hint = hint_for(deal.view(seat), seed)
    hint.move  # what to highlight
    explain_hint(hint, names)  # from matches.wording.hints: the line to show

The search gives no reasons. A hint names the first fact, of a list for each phase, that holds.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from matches.rules import (
    Announce,
    Announcement,
    Card,
    Draw,
    Move,
    Play,
    SeatView,
    Start,
    Suit,
    Swap,
)
from matches.rules.cards import KING, of_suit

from .manners import net_draws
from .memory import Memory, winners

__all__ = ["Hint", "Reason", "hint_for"]

_LONG_SUIT = 5
_MANY_HIGH_CARDS = 4


class Reason(StrEnum):
    BEST_ON_AVERAGE = auto()
    ONLY_MOVE = auto()

    LONGEST_SUIT = auto()
    CANCELS_DRAWS = auto()
    HIGH_CARDS = auto()
    NO_LONG_SUIT = auto()
    KEEPS_THE_REST = auto()

    TAKES_TRUMP = auto()
    MAKES_VOID = auto()
    TAKES_HIGHER = auto()
    SHORTENS_SUIT = auto()
    KUPON_DONE = auto()

    DRAWS_FOR_HIGHER = auto()

    ALL_EQUAL = auto()
    DRAWS_TRUMPS = auto()
    MASTER = auto()
    OPPONENT_VOID = auto()
    EMPTIES_SUIT = auto()
    FORCES_OUT = auto()
    LONG_SUIT = auto()
    KEEPS_HIGHER = auto()
    WINS_CHEAPLY = auto()
    RUFFS = auto()
    TAKES_THE_LEAD = auto()
    CANNOT_WIN = auto()


@dataclass(frozen=True, slots=True)
class Hint:
    """`suit`, `card`, `seat` and `count` are set where the reason speaks of them."""

    move: Move
    reason: Reason
    suit: Suit | None = None
    card: Card | None = None
    seat: int | None = None
    count: int | None = None


def hint_for(view: SeatView, seed: int) -> Hint:
    """For the seat on turn. It depends on the arguments alone."""
    from . import expert  # NumPy and the tables load only where an expert plays

    if not view.on_turn:
        raise ValueError("The seat is not on turn.")
    return reason_for(view, expert.choose(view, seed))


def reason_for(view: SeatView, move: Move) -> Hint:
    match move:
        case Announce():
            hint = _announcement(view, move)
        case Swap():
            hint = _swap(view, move)
        case Start():
            hint = Hint(move, Reason.KUPON_DONE)
        case Draw():
            hint = _draw(view, move)
        case Play():
            hint = _card(Memory(view), move)
        case _:
            hint = None
    return hint or Hint(move, Reason.BEST_ON_AVERAGE)


def _announcement(view: SeatView, move: Announce) -> Hint | None:
    seat, said = view.standings.announcer, move.announcement
    remaining = view.standings.remaining(seat)
    lengths = [len(of_suit(view.hand, each.trump)) for each in remaining if each.trump]
    length = len(of_suit(view.hand, said.trump))
    if len(remaining) == 1:
        return Hint(move, Reason.ONLY_MOVE)
    if said is Announcement.PAS:
        is_short = lengths and max(lengths) < _LONG_SUIT
        return Hint(move, Reason.NO_LONG_SUIT) if is_short else None
    if said is Announcement.NO_TRUMP:
        if (owed := -net_draws(view.owed, seat)) > 0:
            return Hint(move, Reason.CANCELS_DRAWS, count=owed)
        if (high := sum(card.rank >= KING for card in view.hand)) >= _MANY_HIGH_CARDS:
            return Hint(move, Reason.HIGH_CARDS, count=high)
    elif length == max(lengths) >= _LONG_SUIT:
        return Hint(move, Reason.LONGEST_SUIT, count=length)
    others = set(remaining) - {said, Announcement.PAS}
    return Hint(move, Reason.KEEPS_THE_REST) if others else None


def _swap(view: SeatView, move: Swap) -> Hint | None:
    take, give = move.take, move.give
    if take.suit is view.trump and give.suit is not view.trump:
        return Hint(move, Reason.TAKES_TRUMP)
    shortens = give.suit not in (take.suit, view.trump) and of_suit(view.hand, view.trump)
    if shortens and len(of_suit(view.hand, give.suit)) == 1:
        return Hint(move, Reason.MAKES_VOID, suit=give.suit)
    if take.rank > give.rank:
        return Hint(move, Reason.TAKES_HIGHER)
    return Hint(move, Reason.SHORTENS_SUIT, suit=give.suit) if shortens else None


def _draw(view: SeatView, move: Draw) -> Hint | None:
    given = of_suit(view.hand, move.suit)[0]
    higher = [card for card in Memory(view).out(move.suit) if card > given]
    if not higher:
        return None
    return Hint(move, Reason.DRAWS_FOR_HIGHER, card=given, count=len(higher))


def _card(memory: Memory, move: Play) -> Hint | None:
    view, card = memory.view, move.card
    if len(view.playable) == 1:
        return Hint(move, Reason.ONLY_MOVE)
    if len(memory.runs()) == 1:
        return Hint(move, Reason.ALL_EQUAL)
    if not view.trick.cards:
        return _lead(memory, move)
    winning = winners(view)
    if card in winning:
        if card.suit is not view.trick.cards[0].suit:
            return Hint(move, Reason.RUFFS, suit=view.trick.cards[0].suit)
        if not memory.still_to_play:
            return Hint(move, Reason.WINS_CHEAPLY) if card == winning[0] else None
        if memory.is_master(card):
            return Hint(move, Reason.MASTER, suit=card.suit)
        return Hint(move, Reason.TAKES_THE_LEAD, seat=memory.still_to_play[0])
    if not winning and card == memory.held(card.suit)[0]:
        return Hint(move, Reason.CANNOT_WIN, suit=card.suit)
    return _keeps_higher(memory, move)


def _lead(memory: Memory, move: Play) -> Hint | None:
    card, suit, trump = move.card, move.card.suit, memory.view.trump
    held, opponents = memory.held(suit), memory.still_to_play
    may_trump = [seat for seat in opponents if not memory.lacks(seat, trump)]
    if memory.is_master(card):
        draws_trumps = suit is trump and may_trump
        return Hint(move, Reason.DRAWS_TRUMPS if draws_trumps else Reason.MASTER, suit=suit)
    if suit is not trump:
        for seat in may_trump:
            if (seat, suit) in memory.voids:
                return Hint(move, Reason.OPPONENT_VOID, suit=suit, seat=seat)
        if len(held) == 1 and memory.held(trump):
            return Hint(move, Reason.EMPTIES_SUIT, suit=suit)
    higher = [other for other in memory.out(suit) if other > card]
    if len(higher) == 1 and any(card in run and len(run) > 1 for run in memory.runs()):
        return Hint(move, Reason.FORCES_OUT, card=higher[0])
    if len(held) > 2 and all(len(held) >= len(memory.held(other)) for other in Suit):
        return Hint(move, Reason.LONG_SUIT, suit=suit, count=len(held))
    return _keeps_higher(memory, move)


def _keeps_higher(memory: Memory, move: Play) -> Hint | None:
    best = memory.held(move.card.suit)[-1]
    return Hint(move, Reason.KEEPS_HIGHER, card=best) if best > move.card else None
