"""A club player: counts cards, remembers voids, and goes by rules of thumb."""

from matches.rules import (
    Announce,
    Card,
    Move,
    Phase,
    Play,
    SeatView,
    Suit,
)
from matches.rules.cards import Cards

from . import misere
from .club_openings import announce, discards, draw, draw_early
from .dominance import undominated
from .heuristics import (
    is_misere,
    low_first,
    step_towards,
)
from .memory import Memory, winners

_FEW_OUT = 3


def choose(view: SeatView) -> Move:
    match view.phase:
        case Phase.ANNOUNCE:
            return Announce(announce(view))
        case Phase.KUPON:
            return step_towards(view, misere.discards(view) if is_misere(view) else discards(view))
        case Phase.DRAW:
            return draw(view, view.trump) if view.standings.contract else draw_early(view)
    memory = Memory(view)
    return Play(undominated(memory, usual_card(memory)))


def usual_card(memory: Memory) -> Card:
    """By the rules of thumb alone."""
    if is_misere(memory.view):
        return misere.card(memory)
    return _follow(memory) if memory.view.trick.cards else _lead(memory)


def _lead(memory: Memory) -> Card:
    trump = memory.view.trump
    trumps, missing = memory.held(trump), len(memory.out(trump))
    trumps_out = any(not memory.lacks(seat, trump) for seat in memory.still_to_play)
    if trumps_out and 2 * len(trumps) > missing and memory.is_high(trumps[-1]):
        return trumps[-1]
    sides = [cards for suit in Suit if suit is not trump and (cards := memory.held(suit))]
    if not sides or (trumps_out and len(trumps) >= max(3, missing - 2)):
        return _top_or_low(memory, trumps)

    safe = [cards for cards in sides if not memory.may_be_ruffed(cards[0].suit)]
    masters = [cards for cards in safe if memory.is_high(cards[-1])]
    # A master with no other behind it waits to catch an honour, unless it may soon be ruffed.
    ready = [cards for cards in masters if len(cards) == 1 or memory.is_high(cards[-2])] or [
        cards for cards in masters if trumps_out and len(memory.out(cards[0].suit)) <= _FEW_OUT
    ]
    if ready:
        return max(ready, key=lambda cards: len(memory.out(cards[0].suit)))[-1]
    # A low card that an opponent ruffs costs them a trump, and was a loser anyway.
    forcing = [cards for cards in sides if cards not in safe]
    suits = forcing or [cards for cards in safe if cards not in masters] or safe
    # With trumps to spare, work towards a ruff; without, set up the long suit.
    cards = min(suits, key=len) if trumps and trumps_out else max(suits, key=len)
    return cards[0] if forcing else _top_or_low(memory, cards)


def _top_or_low(memory: Memory, cards: Cards) -> Card:
    """A master or the top of a sequence; failing those, the lowest."""
    in_sequence = any(cards[-1] in run and len(run) > 1 for run in memory.runs())
    return cards[-1] if in_sequence or memory.is_high(cards[-1]) else cards[0]


def _follow(memory: Memory) -> Card:
    view = memory.view
    led, winning = view.trick.cards[0].suit, winners(view)
    cheapest = min(view.playable, key=lambda card: worth_keeping(memory, card))
    if not winning or memory.may_be_ruffed(led):
        return cheapest
    if winning[0].suit is not led:
        return winning[0]
    if masters := [card for card in winning if memory.is_high(card)]:
        return masters[0]
    # Second hand splits two second-best cards, and tries one that is about to fall.
    rivals = memory.still_to_come(led)
    seconds = [card for card in winning if sum(other > card for other in rivals) == 1]
    if len(seconds) > 1 or (seconds and len(view.playable) == 2):
        return seconds[0]
    # Otherwise it keeps its best card, and makes the last player pay with the next one.
    return winning[-2] if len(winning) > 1 else cheapest


def worth_keeping(memory: Memory, card: Card) -> tuple[bool, bool, bool, tuple[int, Card]]:
    held = memory.held(card.suit)
    above_best = sum(other > held[-1] for other in memory.out(card.suit))
    is_last_guard = 0 < above_best == len(held) - 1 <= 2
    return card.suit is memory.view.trump, memory.is_master(card), is_last_guard, low_first(card)
