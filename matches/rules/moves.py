"""Moves, and the text that stands for each in a record."""

from dataclasses import dataclass

from .announcements import Announcement
from .cards import DECK, Card, Suit
from .errors import Fault, UnreadableError


@dataclass(frozen=True, slots=True)
class Announce:
    announcement: Announcement

    def __str__(self) -> str:
        return f"announce {self.announcement}"


@dataclass(frozen=True, slots=True)
class Swap:
    take: Card
    give: Card

    def __str__(self) -> str:
        return f"swap {self.take} {self.give}"


@dataclass(frozen=True, slots=True)
class Start:
    def __str__(self) -> str:
        return "start"


@dataclass(frozen=True, slots=True)
class Bury:
    card: Card

    def __str__(self) -> str:
        return f"bury {self.card}"


@dataclass(frozen=True, slots=True)
class Draw:
    source: int
    suit: Suit

    def __str__(self) -> str:
        return f"draw {self.source} {self.suit}"


@dataclass(frozen=True, slots=True)
class Stop:
    def __str__(self) -> str:
        return "stop"


@dataclass(frozen=True, slots=True)
class Play:
    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


Move = Announce | Swap | Start | Bury | Draw | Stop | Play


# Most moves are these, and a request reads every move of its deal again.
_PLAYS = {str(Play(card)): Play(card) for card in DECK}


def parse_move(text: str) -> Move:
    if text in _PLAYS:
        return _PLAYS[text]
    match text.split():
        case ["play", card]:
            return Play(Card.parse(card))
        case ["announce", announcement]:
            return Announce(Announcement.parse(announcement))
        case ["swap", take, give]:
            return Swap(Card.parse(take), Card.parse(give))
        case ["bury", card]:
            return Bury(Card.parse(card))
        case ["start"]:
            return Start()
        case ["draw", "0" | "1" | "2" as source, suit] if suit in tuple(Suit):
            return Draw(int(source), Suit(suit))
        case ["stop"]:
            return Stop()
    raise UnreadableError(Fault.UNKNOWN_MOVE, text=text)
