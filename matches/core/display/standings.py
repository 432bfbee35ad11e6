"""Parts that the score sheet and the card table both show."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.rules import Announcement, HouseRules, Passes, Standings
from matches.rules.seats import SEATS, BySeat
from matches.wording.names import short_names

from .names import among


class Option(NamedTuple):
    announcement: Announcement
    available: bool
    # The number of the deal, for each time that the seat has said it.
    said_in: tuple[int, ...] = ()
    repeatable: bool = False

    @property
    def used_in(self) -> int | None:
        """The deal in which it was spent."""
        return self.said_in[-1] if self.said_in and not self.repeatable else None


class Placing(NamedTuple):
    seat: int
    name: str
    place: int
    total: int


def announcement_options(standings: Standings, seat: int) -> list[Option]:
    """Every announcement of this match, and whether the seat still has it."""
    rules, remaining = standings.rules, standings.remaining(seat)
    own = [row for row in standings.rows if row.announcer == seat]
    return [
        Option(
            each,
            each in remaining,
            tuple(row.number for row in own if row.announcement is each),
            rules.passes is Passes.UNLIMITED if each is Announcement.PAS else rules.repeat,
        )
        for each in rules.announcements
    ]


def remaining_by_player(
    standings: Standings, names: Sequence[str]
) -> list[tuple[str, list[Option]]]:
    labels = short_names(names)
    return [(among(labels[seat], labels), announcement_options(standings, seat)) for seat in SEATS]


def placings(standings: Standings, names: Sequence[str]) -> list[Placing]:
    """Best first."""
    places, totals = standings.places, standings.totals
    unsorted = (Placing(seat, names[seat], places[seat], totals[seat]) for seat in SEATS)
    return sorted(unsorted, key=lambda placing: placing.place)


def sides_for(rules: HouseRules) -> BySeat[str]:
    """The screen side of each seat, from the reader's on. Clockwise, the next is on the left."""
    return ("near", "left", "right") if rules.clockwise else ("near", "right", "left")
