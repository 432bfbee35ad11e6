"""The reasons that a hint or a review can give."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Self

from matches.rules import Announcement, Card, Suit


class Reason(StrEnum):
    """Reviews store these values, so none may be renamed or removed."""

    BEST_ON_AVERAGE = auto()  # nothing explains the choice
    CLOSE_CHOICE = auto()
    ONLY_MOVE = auto()
    ALL_EQUAL = auto()
    KUPON_DONE = auto()

    # Announcements
    KEEPS_THE_REST = auto()
    LONGEST_SUIT = auto()
    HIGHER_TRUMPS = auto()
    LONG_TRUMPS = auto()
    LONGEST_SO_FAR = auto()
    FEW_TRUMPS = auto()
    CANCELS_DRAWS = auto()
    KEEPS_DRAWS = auto()
    UNSTOPPED_SUIT = auto()
    HIGH_CARDS = auto()
    FEW_HIGH_CARDS = auto()
    NO_LONG_SUIT = auto()
    LOW_CARDS = auto()
    FEW_LOW_CARDS = auto()

    # The kupon
    TAKES_TRUMP = auto()
    TAKES_HIGHER = auto()
    BURIES_LOW = auto()
    MAKES_VOID = auto()
    BURIES_SUIT = auto()
    SHORTENS_SUIT = auto()
    BURIES_HIGH = auto()
    TAKES_LOWER = auto()

    # Draws
    DRAWS_FOR_HIGHER = auto()
    NOTHING_TO_DRAW = auto()
    DRAWS_FROM_OTHER = auto()
    SAVES_DRAW = auto()
    HIGHER_PRIZE = auto()
    DRAW_MAY_BE_RUFFED = auto()
    DRAWS_TO_HONOURS = auto()
    DRAWS_TO_LENGTH = auto()
    DRAWS_TO_WEAKNESS = auto()
    DRAW_BEFORE_MISERE = auto()

    # Leading
    CASHES_SUIT = auto()
    CASHES_WINNERS = auto()
    MASTER = auto()
    FROM_THE_TOP = auto()
    DRAWS_TRUMPS = auto()
    HIGHER_TRUMP_OUT = auto()
    KEEPS_TRUMP = auto()
    FORCES_TRUMP = auto()
    OPPONENT_VOID = auto()
    MAY_BE_RUFFED = auto()
    EMPTIES_SUIT = auto()
    LONG_SUIT = auto()
    KEEPS_ENTRY = auto()
    FORCES_OUT = auto()
    FORCES_HIGH_CARD = auto()
    THROUGH_STRENGTH = auto()
    LEADS_LOW = auto()
    WAITS_FOR_LEAD = auto()
    KEEPS_TENACE = auto()
    KEEPS_STOPPER = auto()
    OPPONENTS_SUIT = auto()
    FORCES_DISCARDS = auto()
    GIVES_UP_LEAD = auto()

    # Following
    TAKES_TRICK = auto()
    PLAYS_HIGH = auto()
    TAKES_THE_LEAD = auto()
    RUFFS = auto()
    MAY_BE_OVERRUFFED = auto()
    THROWS_LOSER = auto()
    WINS_CHEAPLY = auto()
    FINESSES = auto()
    SECOND_HAND_LOW = auto()
    HOLDS_UP = auto()
    CANNOT_WIN = auto()
    SURE_TRICK = auto()
    KEEPS_GUARD = auto()
    KEEPS_LENGTH = auto()
    KEEPS_HIGHER = auto()

    # Misère
    DUCKS = auto()
    WINS_ANYWAY = auto()
    SHEDS = auto()
    NONE_LOWER = auto()
    MAY_BE_BEATEN = auto()
    LAST_OF_SUIT = auto()
    KEEPS_LOW = auto()
    WINS_THEN_EXITS = auto()


_PARSERS = {"card": Card.parse, "other": Card.parse, "suit": Suit, "other_suit": Suit}


@dataclass(frozen=True)
class Explanation:
    """A reason, and what its sentence speaks of. The other fields are `None`."""

    reason: Reason
    card: Card | None = None
    other: Card | None = None
    suit: Suit | None = None
    other_suit: Suit | None = None
    count: int | None = None
    other_count: int | None = None
    seat: int | None = None
    contract: Announcement | None = None

    def as_json(self) -> dict[str, Any]:
        given = {name: value for name, value in vars(self).items() if value is not None}
        return {name: v if isinstance(v, int) else str(v) for name, v in given.items()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        parsers: dict[str, Any] = {"reason": Reason, "contract": Announcement, **_PARSERS}
        return cls(**{name: parsers.get(name, int)(value) for name, value in data.items()})


UNEXPLAINED = Explanation(Reason.BEST_ON_AVERAGE)

# Explanations that are true of a position, the most telling first. Each comes with the tricks
# that it accounts for.
Ideas = Iterator[tuple[float, Explanation]]

# In place of those tricks, where the rules alone show that the idea is the whole difference.
CERTAIN = float("inf")
