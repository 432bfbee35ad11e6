"""What a seat did in each deal, as the one short text that `Seat.hands` keeps.

`S8:9 h3:4` says: announced spades, needed 8 and took 9; against hearts, needed 3 and took 4.
"""

from typing import NamedTuple

from matches.rules import Announcement, Standings

_BY_INITIAL = {announcement[0]: announcement for announcement in Announcement}


class Hand(NamedTuple):
    """What one seat did in one deal."""

    contract: Announcement
    announced: bool
    target: int
    tricks: int

    @classmethod
    def parse(cls, word: str) -> "Hand":
        return cls(_BY_INITIAL[word[0].lower()], word[0].isupper(), *map(int, word[1:].split(":")))

    @property
    def score(self) -> int:
        return self.contract.score(self.tricks, self.target)

    @property
    def is_ceiling(self) -> bool:
        return self.contract is Announcement.MISERE


def hands_of(standings: Standings, seat: int) -> str:
    words = []
    for _number, announcer, contract, targets, tricks, _scores, _totals in standings.rows:
        if tricks:
            initial = contract[0].upper() if announcer == seat else contract[0]
            words.append(f"{initial}{targets[seat]}:{tricks[seat]}")
    return " ".join(words)
