"""How a club player counts the tricks in a hand."""

from collections.abc import Iterable
from functools import lru_cache

from matches.rules import Card, Suit
from matches.rules.cards import ACE, Cards, of_suit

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


def count_first_cards(seen: Cards, trump: Suit | None) -> float:
    """As `count_tricks` would count the whole hand. A short suit means nothing yet."""
    honours = sum(_HONOUR_TRICKS[ACE - c.rank] for c in seen if ACE - c.rank < len(_HONOUR_TRICKS))
    return 2.9 + honours + 0.65 * len(of_suit(seen, trump)) if trump else 2.1 + 1.2 * honours


@lru_cache(maxsize=256)
def _honours(ranks: tuple[int, ...]) -> tuple[float, ...]:
    return tuple(
        _HONOUR_TRICKS[above] * (1 if len(ranks) > above else 0.4)
        for rank in ranks
        if (above := ACE - rank) < len(_HONOUR_TRICKS)
    )
