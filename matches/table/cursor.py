"""Naming a moment of a match."""

import re
from typing import NamedTuple, Self

from matches.rules import SeatView

# More than a seat can make in one deal.
_MOVES_IN_DEAL = 100


class Cursor(NamedTuple):
    """An entry of the match, and a count of its events."""

    position: int
    events: int

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = re.fullmatch(r"([0-9]{1,6})\.([0-9]{1,3})", text)
        return cls(int(found[1]), int(found[2])) if found else None

    def __str__(self) -> str:
        return f"{self.position}.{self.events}"


def count_moves(position: int, view: SeatView) -> int:
    """Names the seat's last move among all that it makes in the match."""
    return position * _MOVES_IN_DEAL + view.moves_made
