"""A player's deals in a season: by contract, by target, and the best and worst."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeVar
from uuid import UUID

from matches.core.storage.hands import Hand
from matches.rules import Announcement

from .careers import Career
from .history import MatchResult

EXTREMES_SHOWN = 3

Key = TypeVar("Key", bound=Hashable)


@dataclass
class Tally:
    deals: int = 0
    # The deals in which the target was met.
    made: int = 0
    total: int = 0

    @property
    def mean(self) -> float:
        return self.total / self.deals

    @property
    def percent_made(self) -> int:
        return round(100 * self.made / self.deals)


class ContractRow(NamedTuple):
    contract: Announcement
    announcing: Tally | None
    defending: Tally | None


class Target(NamedTuple):
    # In misère the target is the most tricks allowed.
    is_ceiling: bool
    tricks: int


class Extreme(NamedTuple):
    hand: Hand
    result: MatchResult

    @property
    def match_id(self) -> UUID:
        return UUID(self.result.match_id)


class DealStats:
    def __init__(self, career: Career) -> None:
        self._by_match = [(result, result.hands[seat]) for result, seat in career.played]
        self._counts = Counter(" ".join(text for _result, text in self._by_match).split())
        self._hands = {word: Hand.parse(word) for word in self._counts}

    @property
    def by_contract(self) -> list[ContractRow]:
        tallies = self._tally(lambda hand: (hand.contract, hand.announced))
        rows = (
            ContractRow(contract, tallies.get((contract, True)), tallies.get((contract, False)))
            for contract in Announcement
        )
        return [row for row in rows if row.announcing or row.defending]

    @property
    def by_target(self) -> list[tuple[Target, Tally]]:
        tallies = self._tally(lambda hand: Target(hand.is_ceiling, hand.target))
        return sorted(tallies.items(), key=lambda row: (row[0].is_ceiling, -row[0].tricks))

    @property
    def best(self) -> list[Extreme]:
        return list(islice(self._farthest_from_target(1), EXTREMES_SHOWN))

    @property
    def worst(self) -> list[Extreme]:
        return list(islice(self._farthest_from_target(-1), EXTREMES_SHOWN))

    def _tally(self, key: Callable[[Hand], Key]) -> dict[Key, Tally]:
        tallies: defaultdict[Key, Tally] = defaultdict(Tally)
        for word, count in self._counts.items():
            hand = self._hands[word]
            tally = tallies[key(hand)]
            tally.deals += count
            tally.made += count * (hand.score >= 0)
            tally.total += count * hand.score
        return dict(tallies)

    def _farthest_from_target(self, side: int) -> Iterator[Extreme]:
        """The highest scores (`side` 1) or the lowest (-1). Among equals, the latest first."""
        by_distance = defaultdict(set)
        for word, hand in self._hands.items():
            if hand.score * side > 0:
                by_distance[abs(hand.score)].add(word)
        for _distance, sought in sorted(by_distance.items(), reverse=True):
            for result, text in reversed(self._by_match):
                if not sought.isdisjoint(words := text.split()):
                    yield from (Extreme(self._hands[w], result) for w in words if w in sought)
