"""What a hint is made of."""

from dataclasses import dataclass
from enum import StrEnum, auto

from matches.rules import Card, Move, Suit

from .contrasts import Contrast, Lines


class Reason(StrEnum):
    BEST_ON_AVERAGE = auto()
    ONLY_MOVE = auto()

    LONGEST_SUIT = auto()
    LONGEST_SO_FAR = auto()
    CANCELS_DRAWS = auto()
    HIGH_CARDS = auto()
    LOW_CARDS = auto()
    NO_LONG_SUIT = auto()
    KEEPS_THE_REST = auto()

    TAKES_TRUMP = auto()
    MAKES_VOID = auto()
    TAKES_HIGHER = auto()
    SHORTENS_SUIT = auto()
    TAKES_LOWER = auto()
    KUPON_DONE = auto()
    BURIES_SUIT = auto()
    BURIES_LOW = auto()
    BURIES_HIGH = auto()

    DRAWS_FOR_HIGHER = auto()

    ALL_EQUAL = auto()
    DRAWS_TRUMPS = auto()
    MASTER = auto()
    OPPONENT_VOID = auto()
    EMPTIES_SUIT = auto()
    FORCES_OUT = auto()
    LONG_SUIT = auto()
    KEEPS_HIGHER = auto()
    WINS_CHEAPLY = auto()
    RUFFS = auto()
    TAKES_THE_LEAD = auto()
    CANNOT_WIN = auto()

    DUCKS = auto()
    SHEDS = auto()
    WINS_ANYWAY = auto()
    NONE_LOWER = auto()
    MAY_BE_BEATEN = auto()
    LAST_OF_SUIT = auto()


# True, but no help with the next hand.
VAGUE_REASONS = (Reason.BEST_ON_AVERAGE, Reason.KEEPS_THE_REST, Reason.KEEPS_HIGHER)


@dataclass(frozen=True, slots=True)
class Hint:
    """`suit`, `card`, `seat` and `count` are set where the reason speaks of them.

    A `comparison` with a `rival` move takes the place of a vague reason.
    """

    move: Move
    reason: Reason
    suit: Suit | None = None
    card: Card | None = None
    seat: int | None = None
    count: int | None = None
    further_moves: tuple[Move, ...] = ()
    rival: Move | None = None
    comparison: Contrast | Lines | None = None

    @property
    def moves(self) -> tuple[Move, ...]:
        """All the cards still to bury in a blind kupon; otherwise `move` alone."""
        return self.move, *self.further_moves
