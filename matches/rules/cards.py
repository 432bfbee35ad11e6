"""Suits, cards and the shuffle."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Self

from .errors import Fault, IllegalError, UnreadableError
from .seats import SEATS, BySeat, by_seat

if TYPE_CHECKING:
    from .house import HouseRules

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


@dataclass(frozen=True, slots=True)
class Dealt:
    """The whole deck as it left the dealer."""

    hands: BySeat[Cards]
    kupon: Cards

    def __post_init__(self) -> None:
        if len(self.kupon) != KUPON_SIZE or any(len(hand) != HAND_SIZE for hand in self.hands):
            raise IllegalError(Fault.HAND_SIZE)
        cards = sum(self.hands, self.kupon)
        if len(set(cards)) != len(DECK):
            twice = next(card for card in cards if cards.count(card) > 1)
            raise IllegalError(Fault.CARD_DEALT_TWICE, card=twice)

    @classmethod
    def parse(cls, hands: Iterable[str], kupon: str) -> Self:
        return cls(by_seat(map(parse_cards, hands)), parse_cards(kupon))

    @classmethod
    def shuffled(cls, rng: Random, rules: "HouseRules | None" = None) -> Self:
        """Each hand is sorted, but the cards that `rules` lets an announcer see stand first."""
        deck, seen = rng.sample(DECK, len(DECK)), rules.announce_on if rules else HAND_SIZE
        hands = (deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in SEATS)
        in_order = ((*sorted(hand[:seen]), *sorted(hand[seen:])) for hand in hands)
        return cls(by_seat(in_order), tuple(deck[-KUPON_SIZE:]))
