"""What the announcer may say."""

from enum import StrEnum
from typing import Self

from .cards import Suit
from .errors import Fault, UnreadableError


class Announcement(StrEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"
    NO_TRUMP = "no-trump"
    PAS = "pas"

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return cls(text)
        except ValueError:
            raise UnreadableError(Fault.UNKNOWN_ANNOUNCEMENT, text=text) from None

    @property
    def trump(self) -> Suit | None:
        return _TRUMPS.get(self)


_TRUMPS = {Announcement(suit): suit for suit in Suit}

# The announcements that lead to a played deal. Each player makes each exactly once.
CONTRACTS = tuple(each for each in Announcement if each is not Announcement.PAS)
