"""The hand: two rows that keep suits together, and places that stay put as cards leave."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from matches.rules import Card, Phase, SeatView, Suit
from matches.rules.cards import HAND_SIZE, Cards, of_suit
from matches.rules.tricks import Obligation
from matches.wording.table import obligation_text

# The most cards that can each be tapped across 320 px.
ROW_LIMIT = 9
_ALTERNATING = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
# Neighbours first, so that the suits change order only when they must.
_FIRST_ROWS = [(0, 1), (0, 3), (0, 2), *combinations(range(4), 3)]


class Slot(NamedTuple):
    """`state`: `gone`, `playable`, `barred`, `offered` (for a swap), `buriable` or `waiting`."""

    card: Card
    state: str
    why: str = ""
    is_new: bool = False


def split_rows(cards: Cards) -> tuple[Cards, Cards]:
    suits = [of_suit(sorted(cards, reverse=True), suit) for suit in _ALTERNATING]
    for first in _FIRST_ROWS:
        upper = sum((suits[index] for index in first), ())
        lower = sum((suit for index, suit in enumerate(suits) if index not in first), ())
        if max(len(upper), len(lower)) <= ROW_LIMIT:
            return upper, lower
    ordered = sum(suits, ())
    return ordered[: HAND_SIZE // 2], ordered[HAND_SIZE // 2 :]


def dealt_rows(view: SeatView) -> list[list[Slot]]:
    """The hand before the kupon and the draws."""
    rows = split_rows(view.hand_as_dealt) if view.hand else ()
    return [[Slot(card, "waiting") for card in row] for row in rows]


def hand_rows(view: SeatView, binding: Sequence[Obligation]) -> list[list[Slot]]:
    if not view.hand:
        return []
    gone = view.own_plays
    new = () if gone else set(view.hand) - set(view.hand_as_dealt)
    reasons = [(obligation.cards, obligation_text(obligation)) for obligation in binding]

    def slot(card: Card) -> Slot:
        if card in gone:
            return Slot(card, "gone")
        state, why = "waiting", ""
        if view.left_to_bury:
            state = "buriable"
        elif view.on_turn and view.phase is Phase.KUPON:
            state = "offered"
        elif view.on_turn and view.phase is Phase.PLAY:
            why = next((text for allowed, text in reasons if card not in allowed), "")
            state = "barred" if why else "playable"
        return Slot(card, state, why, card in new)

    return [[slot(card) for card in row] for row in split_rows((*view.hand, *gone))]
