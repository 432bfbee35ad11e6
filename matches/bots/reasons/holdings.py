"""What a seat's cards of one suit amount to. `held` and `out`, the unseen ones, are sorted."""

from matches.rules import Card
from matches.rules.cards import Cards

_MOST_ABOVE = 3  # unseen cards above one that still counts as an honour
_TEN = 10
_LATE = 9  # cards left in a suit


def honours(held: Cards, out: Cards) -> Cards:
    """The cards that are not yet the highest, but could soon be. The best comes first."""
    return tuple(card for card in reversed(held) if 0 < _above(card, out) <= _MOST_ABOVE)


def guarded_by(guard: Card, held: Cards, out: Cards) -> Card | None:
    """The best honour that needs this card: one small card for each higher card to be played."""
    masters, every = sum(not _above(card, out) for card in held), honours(held, out)
    is_late = len(held) + len(out) <= _LATE  # by then a lower card can be an honour
    for honour in every:
        is_worth_guarding = honour > guard and (
            honour.rank >= _TEN or (is_late and honour == every[0])
        )
        if is_worth_guarding and held.index(honour) <= _above(honour, out) - masters:
            return honour
    return None


def is_long(held: Cards, out: Cards) -> bool:
    """Whether the suit is likely to outlast both opponents' cards of it."""
    return len(held) > 2 and len(held) > len(out) / 2 + 1


def _above(card: Card, out: Cards) -> int:
    return sum(other > card for other in out)
