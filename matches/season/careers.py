"""A season's statistics for each player, and for each pair of players."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from matches.rules.seats import SEATS

from .history import Contestant, MatchResult

MATCHES_IN_FORM = 5


@dataclass
class Career:
    """One player's results in the selected matches."""

    player: Contestant
    # Their matches, oldest first, each with their seat in it.
    played: list[tuple[MatchResult, int]] = field(repr=False)
    rank: int = 0

    def __post_init__(self) -> None:
        self.matches = len(self.played)
        self.totals = [result.totals[seat] for result, seat in self.played]
        self.mean = sum(self.totals) / self.matches
        won = [result.places for result, seat in self.played if result.places[seat] == 1]
        self.wins = len(won)
        self.shared_wins = sum(places.count(1) > 1 for places in won)

    @property
    def form(self) -> list[int]:
        """The places in the last few matches, the latest last."""
        return [result.places[seat] for result, seat in self.played[-MATCHES_IN_FORM:]]


class HeadToHead(NamedTuple):
    """How often a player finished above a rival, below, and level."""

    rival: Contestant
    ahead: int
    behind: int
    level: int

    @property
    def matches(self) -> int:
        return self.ahead + self.behind + self.level


def careers(results: Iterable[MatchResult]) -> list[Career]:
    """The best mean score first. Equal means share a rank."""
    played = defaultdict(list)
    for result in results:
        for seat, player in enumerate(result.players):
            played[player].append((result, seat))
    table = [Career(player, own) for player, own in played.items()]
    table.sort(key=lambda each: (-each.mean, -each.wins, -each.matches, each.player.sort_key))
    ranks: dict[float, int] = {}
    for position, career in enumerate(table, start=1):
        career.rank = ranks.setdefault(career.mean, position)
    return table


def head_to_head(career: Career) -> list[HeadToHead]:
    """The most frequent rival first."""
    outcomes: defaultdict[Contestant, list[int]] = defaultdict(lambda: [0, 0, 0])
    for result, seat in career.played:
        own = result.places[seat]
        for other in SEATS:
            if other != seat:
                place = result.places[other]
                outcomes[result.players[other]][2 if own == place else own > place] += 1
    found = (HeadToHead(rival, *counts) for rival, counts in outcomes.items())
    return sorted(found, key=lambda record: (-record.matches, record.rival.sort_key))
