"""What happens at the table. Kupon swaps are no event: nobody else may even count them."""

from dataclasses import dataclass
from typing import NamedTuple

from .announcements import Announcement
from .cards import Card


class Exchange(NamedTuple):
    """The cards of a draw. They are the same card when the drawer's came back."""

    given: Card
    received: Card

    @property
    def came_back(self) -> bool:
        return self.given == self.received


@dataclass(frozen=True, slots=True)
class Announced:
    seat: int
    announcement: Announcement


@dataclass(frozen=True, slots=True)
class Started:
    seat: int


@dataclass(frozen=True, slots=True)
class Drew:
    """`exchange` is `None` for anyone but the two players concerned."""

    seat: int
    source: int
    exchange: Exchange | None


@dataclass(frozen=True, slots=True)
class Stopped:
    seat: int


@dataclass(frozen=True, slots=True)
class CardPlayed:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class TrickWon:
    """`count` is the seat's tricks in this deal, this one included."""

    seat: int
    count: int


Event = Announced | Started | Drew | Stopped | CardPlayed | TrickWon


def as_seen_by(seat: int | None, event: Event) -> Event:
    if isinstance(event, Drew) and seat not in (event.seat, event.source):
        return Drew(event.seat, event.source, None)
    return event
