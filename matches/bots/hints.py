"""The expert's move for a player, with a reason that is true of the seat's view.

    hint = hint_for(deal.view(seat), seed)
    hint.moves  # what to highlight: one move, or all the cards still to bury blind
    explain_hint(hint, names)  # from matches.wording.hints: the line to show

The search gives no reasons. A hint names the first fact, of a list for each phase, that holds.
Where that says little, it sets the move against the next best.
"""

from dataclasses import replace

from matches.rules import (
    Announce,
    Announcement,
    Bury,
    Card,
    Draw,
    Move,
    Phase,
    Play,
    SeatView,
    Start,
    Suit,
    Swap,
)
from matches.rules.cards import HAND_SIZE, KING, of_suit

from . import misere_reasons
from .contrasts import contrast
from .drawing import within_reach
from .heuristics import deals_to_announce, is_misere, net_draws, step_towards
from .layouts import could_trump
from .memory import Memory, winners
from .reasons import VAGUE_REASONS, Hint, Reason
from .review.decisions import are_alike

__all__ = ["Hint", "Reason", "hint_for"]

_LONG_SUIT = 5
_LONG_SUIT_SO_FAR = 2
_MANY_HIGH_CARDS = 4
_LOW_RANK = 6
_RIVALS = 2
_EFFORT = 0.4  # of the expert's budget, for ranking them


def hint_for(view: SeatView, seed: int) -> Hint:
    """The hint for the seat on turn. It depends on the arguments alone."""
    from . import expert  # NumPy and the tables load only where an expert plays

    if not view.on_turn:
        raise ValueError("The seat is not on turn.")
    if view.phase is Phase.KUPON and view.standings.rules.is_blind:
        plan = expert.planned_discards(view)
        first = step_towards(view, plan)
        burials = (Bury(card) for card in plan if card in view.hand)
        return reason_for(view, first, *(each for each in burials if each != first))
    hint = reason_for(view, expert.choose(view, seed))
    is_vague = hint.reason in VAGUE_REASONS and view.phase in (Phase.ANNOUNCE, Phase.PLAY)
    return _against_next_best(view, hint, seed) if is_vague else hint


def _against_next_best(view: SeatView, hint: Hint, seed: int) -> Hint:
    from .expert.lines import compare_lines
    from .expert.player import search_for

    search = search_for(view, f"hint {seed}", for_match=False)
    rivals = [each for each in search.options() if not are_alike(view, each, hint.move)]
    if not rivals:
        return hint
    means = search.evaluate(rivals, search.deals_for(len(rivals), _EFFORT)).means
    ranked = [rivals[index] for index in (-means).argsort()]
    # What speaks against a worse contract is no reason for this one.
    for rival in ranked[: _RIVALS if view.phase is Phase.PLAY else 1]:
        if found := contrast(view, rival, hint.move):
            return replace(hint, rival=rival, comparison=found)
    for rival in ranked[:_RIVALS]:
        if lines := compare_lines(search, rival, hint.move):
            return replace(hint, rival=rival, comparison=lines)
    return hint


def reason_for(view: SeatView, move: Move, *further_moves: Move) -> Hint:
    match move:
        case Announce():
            hint = _announcement(view, move)
        case Swap():
            hint = _swap(view, move)
        case Bury():
            buried = [each.card for each in (move, *further_moves) if isinstance(each, Bury)]
            hint = _burial(view, move, buried)
        case Start():
            hint = Hint(move, Reason.KUPON_DONE)
        case Draw():
            hint = _draw(view, move)
        case Play():
            hint = _card(Memory(view), move)
        case _:
            hint = None
    return replace(hint or Hint(move, Reason.BEST_ON_AVERAGE), further_moves=further_moves)


def _announcement(view: SeatView, move: Announce) -> Hint | None:
    seat, said = view.standings.announcer, move.announcement
    remaining = view.standings.remaining(seat)
    lengths = [len(of_suit(view.hand, each.trump)) for each in remaining if each.trump]
    length = len(of_suit(view.hand, said.trump))
    if len(remaining) == 1:
        return Hint(move, Reason.ONLY_MOVE)
    sees_all = len(view.hand) == HAND_SIZE
    if said is Announcement.PAS:
        is_short = sees_all and lengths and max(lengths) < _LONG_SUIT
        return Hint(move, Reason.NO_LONG_SUIT) if is_short else None
    if said.trump:
        if length == max(lengths) >= (_LONG_SUIT if sees_all else _LONG_SUIT_SO_FAR):
            reason = Reason.LONGEST_SUIT if sees_all else Reason.LONGEST_SO_FAR
            return Hint(move, reason, count=length)
    elif hint := _without_trumps(view, move):
        return hint
    has_later_deals = deals_to_announce(view.standings) > 1
    is_spent = has_later_deals and not view.standings.rules.repeat
    return Hint(move, Reason.KEEPS_THE_REST) if is_spent else None


def _without_trumps(view: SeatView, move: Announce) -> Hint | None:
    if (owed := -net_draws(view.owed, view.standings.announcer)) > 0:
        return Hint(move, Reason.CANCELS_DRAWS, count=owed)
    if move.announcement is Announcement.MISERE:
        low = sum(card.rank <= _LOW_RANK for card in view.hand)
        return Hint(move, Reason.LOW_CARDS, count=low) if 2 * low >= len(view.hand) else None
    high = sum(card.rank >= KING for card in view.hand)
    are_many = len(view.hand) == HAND_SIZE and high >= _MANY_HIGH_CARDS
    return Hint(move, Reason.HIGH_CARDS, count=high) if are_many else None


def _swap(view: SeatView, move: Swap) -> Hint | None:
    take, give = move.take, move.give
    if is_misere(view):
        return Hint(move, Reason.TAKES_LOWER) if take.rank < give.rank else None
    if take.suit is view.trump and give.suit is not view.trump:
        return Hint(move, Reason.TAKES_TRUMP)
    shortens = give.suit not in (take.suit, view.trump) and of_suit(view.hand, view.trump)
    if shortens and len(of_suit(view.hand, give.suit)) == 1:
        return Hint(move, Reason.MAKES_VOID, suit=give.suit)
    if take.rank > give.rank:
        return Hint(move, Reason.TAKES_HIGHER)
    return Hint(move, Reason.SHORTENS_SUIT, suit=give.suit) if shortens else None


def _burial(view: SeatView, move: Bury, buried: list[Card]) -> Hint | None:
    kept = [card for card in view.hand if card not in buried]
    pairs = [(card, other) for card in buried for other in of_suit(kept, card.suit)]
    if is_misere(view):
        return Hint(move, Reason.BURIES_HIGH) if all(a > b for a, b in pairs) else None
    if of_suit(buried, view.trump):
        return None
    emptied = [card.suit for card in buried if not of_suit(kept, card.suit)]
    if emptied and of_suit(kept, view.trump):
        return Hint(move, Reason.BURIES_SUIT, suit=emptied[0])
    return Hint(move, Reason.BURIES_LOW) if all(a < b for a, b in pairs) else None


def _draw(view: SeatView, move: Draw) -> Hint | None:
    given = of_suit(view.hand, move.suit)[0]
    higher = within_reach(view, move)
    if not higher:
        return None
    return Hint(move, Reason.DRAWS_FOR_HIGHER, card=given, count=len(higher))


def _card(memory: Memory, move: Play) -> Hint | None:
    view, card = memory.view, move.card
    if len(view.playable) == 1:
        return Hint(move, Reason.ONLY_MOVE)
    if len(memory.runs()) == 1:
        return Hint(move, Reason.ALL_EQUAL)
    if is_misere(view):
        return misere_reasons.for_card(memory, move)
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
    may_trump = [seat for seat in opponents if could_trump(memory, seat)]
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
