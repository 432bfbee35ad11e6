"""A table with its chairs, as the lobby and a match's links show it."""

from typing import NamedTuple

from matches.bots import Level
from matches.core.display.standings import sides_for
from matches.core.people import names_seen_by
from matches.models import Access, Match, Seat
from matches.rules import Game
from matches.rules.seats import seat_after
from matches.wording.games import GAME_LINES
from matches.wording.names import default_names, names_for
from matches.wording.table import LEVEL_NAMES

from .chairs import Avatar, avatar_of


class LobbyChair(NamedTuple):
    seat: int
    # "near", "left" or "right".
    place: str
    # Blank for a free seat.
    name: str
    # Blank unless a bot has the seat.
    level: str
    avatar: Avatar
    is_own: bool
    is_host: bool


class Lobby:
    """Seen from the reader's seat. Someone without one stands behind the next free chair."""

    def __init__(self, match: Match, seats: tuple[Seat, ...], access: Access | None = None) -> None:
        own, names = access.seat if access else None, tuple(seat.name for seat in seats)
        host = match.accesses.filter(is_host=True).values_list("seat", flat=True).first()
        self.is_open = match.status == Match.Status.SEATING
        self.host_seat = None if host is None or names[host] in default_names() else host
        self.host_name = "" if self.host_seat is None else names[self.host_seat]
        self.needs_name = own is not None and names[own] in default_names()
        game = Game.nearest_to(match.rules)
        self.game_line, self.is_classic = GAME_LINES[game], game is Game.BATAK

        near = next((each.index for each in seats if not each.name), 0) if own is None else own
        labels = names_for(own, names_seen_by(access, names) if access else names)
        order = (seats[seat_after(near, steps)] for steps in range(len(seats)))
        self.chairs = [
            LobbyChair(
                seat.index,
                place,
                labels[seat.index],
                str(LEVEL_NAMES[Level(seat.bot_level)]) if seat.is_bot else "",
                avatar_of(seat, is_you=seat.index == own),
                is_own=seat.index == own,
                is_host=seat.index == host,
            )
            for seat, place in zip(order, sides_for(match.rules), strict=True)
        ]
