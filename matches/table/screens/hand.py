"""The hand as a fan: always in the same order, and on a phone in two rows."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.rules import Card, Phase, SeatView, Suit
from matches.rules.cards import HAND_SIZE, Cards
from matches.rules.tricks import Obligation
from matches.wording.table import obligation_text

# The most cards that can each be tapped across 320 px.
ROW_LIMIT = 9
_ALTERNATING = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


class Slot(NamedTuple):
    """`state`: `playable`, `barred`, `offered` (for a swap), `buriable` or `waiting`."""

    card: Card
    state: str
    why: str = ""
    is_new: bool = False
    is_trump: bool = False


class Fan(NamedTuple):
    slots: tuple[Slot, ...]
    # How many of them lie in the upper row.
    cut: int


def in_order(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=lambda card: (_ALTERNATING.index(card.suit), -card.rank)))


def upper_row(cards: Cards) -> Cards:
    """It ends with a suit, if both rows then fit."""
    ordered, half = in_order(cards), HAND_SIZE // 2
    for cut in (half, HAND_SIZE - ROW_LIMIT, ROW_LIMIT):
        if cut < len(ordered) and ordered[cut - 1].suit is not ordered[cut].suit:
            return ordered[:cut]
    return ordered[:half]


def dealt_fan(view: SeatView) -> Fan:
    """The hand before the kupon and the draws."""
    cards = view.hand_as_dealt if view.hand else ()
    return Fan(tuple(Slot(card, "waiting") for card in in_order(cards)), len(upper_row(cards)))


def hand_fan(view: SeatView, binding: Sequence[Obligation]) -> Fan:
    """Each card keeps its row while the others are played."""
    gone = view.own_plays
    new = () if gone or not view.hand else set(view.hand) - set(view.hand_as_dealt)
    reasons = [(obligation.cards, obligation_text(obligation)) for obligation in binding]
    trump = view.trump

    def slot(card: Card) -> Slot:
        state, why = "waiting", ""
        if view.left_to_bury:
            state = "buriable"
        elif view.on_turn and view.phase is Phase.KUPON:
            state = "offered"
        elif view.on_turn and view.phase is Phase.PLAY:
            why = next((text for allowed, text in reasons if card not in allowed), "")
            state = "barred" if why else "playable"
        return Slot(card, state, why, card in new, card.suit is trump)

    cut = sum(card not in gone for card in upper_row((*view.hand, *gone)))
    return Fan(tuple(map(slot, in_order(view.hand))), cut)
