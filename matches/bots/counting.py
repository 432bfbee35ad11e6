"""How a club player counts the tricks in a hand."""

from collections.abc import Iterable
from functools import lru_cache

from matches.rules import Card, Suit
from matches.rules.cards import ACE, HAND_SIZE, Cards, of_suit

Shape = dict[Suit, tuple[int, ...]]  # the ranks in each suit

_SUITS = tuple(Suit)
_HONOUR_TRICKS = (1.0, 0.75, 0.45, 0.2)  # ace, king, queen, jack, with enough cards to guard them
_RUFFS = (1.0, 0.6, 0.25)  # by the length of a side suit


def shape_of(cards: Iterable[Card]) -> Shape:
    shape: Shape = dict.fromkeys(_SUITS, ())
    for card in cards:
        shape[card.suit] += (card.rank,)
    return shape


def count_tricks(shape: Shape, trump: Suit | None) -> float:
    """Guarded honours, long cards and ruffs."""
    trumps = len(shape[trump]) if trump else 0
    tricks = 0.0
    for suit, ranks in shape.items():
        for honour in _honours(ranks):
            tricks += honour
        length = len(ranks)
        long_cards = length - 4 if length > 4 else 0
        if suit is trump:
            tricks += 0.3 * length + 0.7 * long_cards
        elif length < len(_RUFFS):
            tricks += _RUFFS[length] * min(trumps, 5) / 5
        else:
            tricks += (0.4 if trump else 0.7) * long_cards
    return tricks


def tricks_to_expect(hand: Cards, trump: Suit | None) -> float:
    """For an announcer who has yet to see the kupon, and perhaps most of the hand.

    The weights are a least-squares fit to the expert's hand evaluator.
    """
    # A trick for each trump, and of two suits that are as long, a little more for the higher.
    trumps = sum(0.84 + card.rank / 50 for card in of_suit(hand, trump))
    if len(hand) < HAND_SIZE:  # the guards are still to come
        places = (ACE - card.rank for card in hand)
        honours = sum(_HONOUR_TRICKS[place] for place in places if place < len(_HONOUR_TRICKS))
        return 5.1 + 0.75 * (honours + trumps) if trump else 5.6 + 1.25 * honours
    suits = shape_of(hand).values()
    honours = sum(sum(_honours(ranks)) for ranks in suits)
    if trump:
        return 0.25 + honours + trumps
    return 1.55 + 1.6 * honours + 0.35 * sum(max(0, len(ranks) - 4) for ranks in suits)


@lru_cache(maxsize=256)
def _honours(ranks: tuple[int, ...]) -> tuple[float, ...]:
    return tuple(
        _HONOUR_TRICKS[above] * (1 if len(ranks) > above else 0.4)
        for rank in ranks
        if (above := ACE - rank) < len(_HONOUR_TRICKS)
    )
