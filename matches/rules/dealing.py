"""The shuffle, and the cards as they were dealt."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Self

from .cards import DECK, HAND_SIZE, KUPON_SIZE, Cards, parse_cards
from .errors import Fault, IllegalError
from .house import HouseRules
from .seats import SEATS, BySeat, by_seat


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
    def shuffled(cls, rng: Random, rules: HouseRules | None = None) -> Self:
        """Each hand is sorted, but the cards that `rules` lets an announcer see stand first."""
        deck, seen = rng.sample(DECK, len(DECK)), rules.announce_on if rules else HAND_SIZE
        hands = (deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in SEATS)
        in_order = ((*sorted(hand[:seen]), *sorted(hand[seen:])) for hand in hands)
        return cls(by_seat(in_order), tuple(deck[-KUPON_SIZE:]))
