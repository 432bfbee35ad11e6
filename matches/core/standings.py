"""Parts that the score sheet and the card table both show."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.rules import Announcement, Standings
from matches.rules.seats import SEATS
from matches.wording.names import short_names


class Option(NamedTuple):
    announcement: Announcement
    available: bool
    used_in: int | None


class Placing(NamedTuple):
    seat: int
    name: str
    place: int
    total: int


def announcement_options(standings: Standings, seat: int) -> list[Option]:
    """Every announcement of this match, and whether the seat still has it."""
    remaining, used = standings.remaining(seat), standings.used(seat)
    return [
        Option(each, each in remaining, used.get(each)) for each in standings.rules.announcements
    ]


def remaining_by_player(
    standings: Standings, names: Sequence[str]
) -> list[tuple[str, list[Option]]]:
    labels = short_names(names)
    return [(labels[seat], announcement_options(standings, seat)) for seat in SEATS]


def placings(standings: Standings, names: Sequence[str]) -> list[Placing]:
    """Best first."""
    places, totals = standings.places, standings.totals
    unsorted = (Placing(seat, names[seat], places[seat], totals[seat]) for seat in SEATS)
    return sorted(unsorted, key=lambda placing: placing.place)
