"""Suits and cards."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from .errors import Fault, UnreadableError

HAND_SIZE = 16
KUPON_SIZE = 4

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = range(2, ACE + 1)
_RANK_LETTERS = {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}


class Suit(StrEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"


class Card(NamedTuple):
    """Sorts by suit, then from low to high. Written as in `HA` or `C10`."""

    suit: Suit
    rank: int

    @staticmethod
    def parse(text: str) -> "Card":
        try:
            return _CARDS_BY_TEXT[text]
        except KeyError:
            raise UnreadableError(Fault.UNKNOWN_CARD, text=text) from None

    @property
    def rank_text(self) -> str:
        return _RANK_LETTERS.get(self.rank) or str(self.rank)

    def __str__(self) -> str:
        return self.suit[0].upper() + self.rank_text


# Tuples rather than sets: a seeded bot needs the same order in every process.
Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(suit, rank) for suit in Suit for rank in RANKS)
_CARDS_BY_TEXT = {str(card): card for card in DECK}


def parse_cards(text: str) -> Cards:
    return tuple(Card.parse(word) for word in text.split())


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def of_suit(cards: Iterable[Card], suit: Suit | None) -> Cards:
    return tuple(card for card in cards if card.suit is suit)
