"""What happens at the table. Kupon swaps are no events: even their number is secret."""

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


class Trade(NamedTuple):
    """What left one seat's hand and what came in; the same card if it came back."""

    lost: Card
    got: Card

    @property
    def came_back(self) -> bool:
        return self.lost == self.got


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

    def trade_for(self, seat: int | None) -> Trade | None:
        if self.exchange is None or seat not in (self.seat, self.source):
            return None
        given, received = self.exchange
        return Trade(given, received) if seat == self.seat else Trade(received, given)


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
