"""What a contrast is made of."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from matches.rules import Card, Suit


class Why(StrEnum):
    LONGER_TRUMPS = auto()
    HIGHER_TRUMPS = auto()
    CANCELS_DRAWS_OWED = auto()
    FORFEITS_DRAWS = auto()
    LONG_SUIT_UNUSED = auto()
    UNSTOPPED_SUIT = auto()
    FEW_TRUMPS = auto()
    NO_LONG_SUIT = auto()
    HIGH_CARDS = auto()
    FEW_HIGH_CARDS = auto()
    LOW_CARDS = auto()

    MORE_TRUMPS = auto()
    BURIES_TOP_CARD = auto()
    EMPTIES_SUIT = auto()
    SHORTER_SUIT = auto()
    LONGER_SUIT = auto()
    KEEPS_DANGER = auto()

    DRAW_UNUSED = auto()
    NOTHING_TO_DRAW = auto()
    HIGHER_PRIZE = auto()
    CHEAPER_DRAW = auto()
    DRAW_IN_LONG_SUIT = auto()
    DRAW_BEFORE_MISERE = auto()

    SURE_TRICK = auto()
    MAY_BE_RUFFED = auto()
    MISSED_RUFF = auto()
    THROWS_MASTER = auto()
    BARES_HONOUR = auto()
    LOSES_EITHER_WAY = auto()
    WINS_CHEAPER = auto()
    DRAWS_TRUMPS = auto()
    MASTER_UNPLAYED = auto()
    MAY_BE_BEATEN = auto()
    FORCES_TRUMP = auto()
    LEAVES_VOID = auto()
    SETS_UP_SUIT = auto()
    LEADS_FROM_HONOUR = auto()

    OVERTAKES = auto()
    CANNOT_LOSE = auto()
    SHEDS_HIGHER = auto()
    WINS_EITHER_WAY = auto()


@dataclass(frozen=True, slots=True)
class Contrast:
    """Each field is set where the sentence speaks of it."""

    why: Why
    card: Card | None = None
    other: Card | None = None
    suit: Suit | None = None
    other_suit: Suit | None = None
    count: int | None = None
    other_count: int | None = None
    seat: int | None = None


class Lines(NamedTuple):
    """Where two choices part most when they are played out.

    The figures are the tricks that the seat takes with its cards of `suit`, or with `card` alone.
    """

    suit: Suit
    card: Card | None
    after_better: float
    after_worse: float
