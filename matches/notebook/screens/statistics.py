"""Wins, mean scores and head to head, over the matches that have a winner."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from django.utils.formats import number_format

from matches.bots import Level
from matches.notebook.kinds import USUAL_KIND, Kind
from matches.notebook.results import SeatResult
from matches.notebook.roster import Roster
from matches.wording.table import LEVEL_NAMES


class Person(NamedTuple):
    """The same bot at another level is another opponent."""

    name: str
    level: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({LEVEL_NAMES[Level(self.level)]})" if self.level else self.name


class Result(NamedTuple):
    person: Person
    total: int
    place: int


Results = list[Result]
ByKind = dict[Kind, list[Results]]


@dataclass
class Career:
    person: Person
    matches: int = 0
    wins: int = 0
    shared_wins: int = 0
    total: int = 0

    @property
    def mean(self) -> float:
        return round(self.total / self.matches, 1)

    @property
    def mean_text(self) -> str:
        sign = "+" if self.mean > 0 else "−" if self.mean < 0 else ""
        return sign + number_format(abs(self.mean), 1)


class Duel(NamedTuple):
    """How often each of two players finished above the other."""

    one: Person
    other: Person
    ahead: int
    behind: int
    level: int


def by_company(seats: Sequence[SeatResult], kinds: Mapping[int, Kind]) -> tuple[ByKind, ByKind]:
    """The matches among people, and those with a bot. Each has its most played kind first."""
    spellings = _usual_spellings(seat[1] for seat in seats)
    matches = defaultdict(list)
    for match, name, level, away, total, place in seats:
        assert place is not None
        matches[match].append(Result(Person(spellings[name], "" if away else level), total, place))
    among_people: ByKind = defaultdict(list)
    with_bots: ByKind = defaultdict(list)
    for match, results in matches.items():
        company = with_bots if any(each.person.level for each in results) else among_people
        company[kinds.get(match, USUAL_KIND)].append(results)
    return _most_played_first(among_people), _most_played_first(with_bots)


def _most_played_first(matches: ByKind) -> ByKind:
    order = sorted(matches, key=lambda kind: (-len(matches[kind]), kind != USUAL_KIND, kind.slug))
    return {kind: matches[kind] for kind in order}


def careers(matches: Iterable[Results]) -> list[Career]:
    """Most wins first."""
    found: dict[Person, Career] = {}
    for results in matches:
        shared = sum(result.place == 1 for result in results) > 1
        for person, total, place in results:
            career = found.get(person) or found.setdefault(person, Career(person))
            career.matches += 1
            career.total += total
            career.wins += place == 1
            career.shared_wins += place == 1 and shared
    return sorted(found.values(), key=lambda each: (-each.wins, -each.mean, each.person))


def duels(matches: Sequence[Results], of: Person | None = None) -> list[Duel]:
    """Those who met most often first. `of` stands on the left, or else whoever leads."""
    tallies: defaultdict[tuple[Person, Person], list[int]] = defaultdict(lambda: [0, 0, 0])
    for results in matches:
        for one, other in combinations(sorted(results), 2):
            outcome = 2 if one.place == other.place else one.place > other.place
            tallies[one.person, other.person][outcome] += 1
    found = []
    for (left, right), (ahead, behind, level) in tallies.items():
        if of and of not in (left, right):
            continue
        if right == of if of else behind > ahead:
            left, right, ahead, behind = right, left, behind, ahead
        found.append(Duel(left, right, ahead, behind, level))
    return sorted(found, key=lambda duel: (-duel.ahead - duel.behind - duel.level, duel))


def _usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """Capitals come last: ALI may be Ali or Alı, and must not make one person of the two."""
    uses = Counter(names)
    roster = Roster()
    ranked = sorted(uses, key=lambda name: (name.isupper(), -uses[name], name))
    return {name: roster.spelling_of(name) for name in ranked}
