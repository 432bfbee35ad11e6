"""One trick: who wins it, and which cards may be played to it."""

from typing import NamedTuple

from .cards import DECK, Card, Cards, Suit, of_suit
from .errors import Fault
from .house import HouseRules, MustBeat
from .seats import SEATS, seat_after


class Trick(NamedTuple):
    leader: int
    cards: Cards = ()

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        return tuple((seat_after(self.leader, step), card) for step, card in enumerate(self.cards))

    @property
    def turn(self) -> int:
        return seat_after(self.leader, len(self.cards))

    @property
    def complete(self) -> bool:
        return len(self.cards) == len(SEATS)

    def best(self, trump: Suit | None) -> Card:
        best = self.cards[0]
        for card in self.cards[1:]:
            if beats(card, best, trump):
                best = card
        return best

    def winner(self, trump: Suit | None) -> int:
        """The seat that holds the trick so far."""
        return seat_after(self.leader, self.cards.index(self.best(trump)))


class Obligation(NamedTuple):
    """The rule that narrows a hand down to `cards`, all of one suit."""

    fault: Fault
    cards: Cards


def beats(card: Card, best: Card, trump: Suit | None) -> bool:
    return card.rank > best.rank if card.suit is best.suit else card.suit is trump


def winning_order(led: Suit, trump: Suit | None) -> Cards:
    """The cards that can take a trick. Of those that are played, the first listed here does."""
    cards = [card for card in DECK if card.suit in (led, trump)]
    return tuple(sorted(cards, key=lambda card: sum(beats(other, card, trump) for other in cards)))


def obligations(
    hand: Cards, trick: Trick, trump: Suit | None, rules: HouseRules
) -> tuple[Obligation, ...]:
    """What binds this hand, from the widest to the narrowest."""
    if not trick.cards:
        return ()
    if following := of_suit(hand, trick.cards[0].suit):
        suit_rule = Obligation(Fault.MUST_FOLLOW_SUIT, following)
    elif rules.must_trump and (trumps := of_suit(hand, trump)):
        suit_rule = Obligation(Fault.MUST_TRUMP, trumps)
    else:
        return ()
    if rules.must_beat is MustBeat.ALWAYS or (
        rules.must_beat is MustBeat.TRUMPS and suit_rule.cards[0].suit is trump
    ):
        best = trick.best(trump)
        if higher := tuple(card for card in suit_rule.cards if beats(card, best, trump)):
            return suit_rule, Obligation(Fault.MUST_BEAT, higher)
    return (suit_rule,)


def playable(hand: Cards, trick: Trick, trump: Suit | None, rules: HouseRules) -> Cards:
    binding = obligations(hand, trick, trump, rules)
    return binding[-1].cards if binding else hand
