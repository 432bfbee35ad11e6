"""Naming a moment of a match."""

import re
from typing import NamedTuple, Self

from matches.rules import Phase, SeatView
from matches.rules.events import TrickWon

# More than a seat can make in one deal.
_MOVES_IN_DEAL = 100
# Three cards, and who took them.
_EVENTS_IN_TRICK = 4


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


def after_last_move(position: int, view: SeatView, claim: Cursor | None = None) -> Cursor:
    """How far the seat has surely followed this entry: its last move, and a trick that this ended.

    The cards of a claim, and of a finished deal's last trick, may have been played for it.
    """
    events = view.events
    if claim and claim.position == position:
        events = events[: claim.events]
    elif view.phase is Phase.OVER:
        events = events[:-_EVENTS_IN_TRICK]
    seen = 0
    for index, event in enumerate(events):
        is_own = seen == index if isinstance(event, TrickWon) else event.seat == view.seat
        if is_own:
            seen = index + 1
    return Cursor(position, seen)


def count_moves(position: int, view: SeatView) -> int:
    """Names the seat's last move among all that it makes in the match."""
    return position * _MOVES_IN_DEAL + view.moves_made
