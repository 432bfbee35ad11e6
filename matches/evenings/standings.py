"""An evening's standings: each person's points over the matches that have a winner."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from matches.wording.alphabet import alphabetical

Lineup = tuple[str, ...]


class PlayedMatch(NamedTuple):
    """A match's players and results, by seat. Places are `None` until it has a winner."""

    people: Lineup
    totals: tuple[int, ...]
    places: tuple[int | None, ...]
    # The seat that called first, if that is known.
    first_caller: int | None = None

    @property
    def is_decided(self) -> bool:
        return None not in self.places

    @property
    def seats(self) -> list[tuple[str, int, int | None]]:
        """Each seat's name, total and place."""
        return list(zip(self.people, self.totals, self.places, strict=True))


class PlayedRound(NamedTuple):
    """A round's matches by table, and those who were here but had no seat."""

    matches: Sequence[PlayedMatch]
    sat_out: Sequence[str] = ()


class Standing(NamedTuple):
    """Someone who has yet to play has no place."""

    name: str
    place: int | None = None
    points: int = 0
    matches: int = 0
    wins: int = 0
    # Places gained, or lost if negative, in the latest round that has a result.
    movement: int = 0


def standings(rounds: Sequence[PlayedRound], here: Iterable[str] = ()) -> list[Standing]:
    """By points, and then by wins. People who are equal in both share a place.

    A match's points add up to 0, so sitting out costs nothing.
    """
    scored = [each for each in rounds if any(match.is_decided for match in each.matches)]
    before = {row.name: row.place for row in _ranked(scored[:-1])}
    rows = [
        row._replace(movement=earlier - row.place)
        if (earlier := before.get(row.name)) and row.place
        else row
        for row in _ranked(scored)
    ]
    placed = {row.name for row in rows}
    return rows + [Standing(name) for name in here if name not in placed]


def winners(rows: Iterable[Standing]) -> list[str]:
    return [row.name for row in rows if row.place == 1]


def first_calls(rounds: Sequence[PlayedRound]) -> Counter[str]:
    """How often each person has called first."""
    matches = (match for each in rounds for match in each.matches)
    return Counter(
        each.people[each.first_caller] for each in matches if each.first_caller is not None
    )


def _ranked(rounds: Sequence[PlayedRound]) -> list[Standing]:
    points: Counter[str] = Counter()
    played: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for match in (match for each in rounds for match in each.matches if match.is_decided):
        for name, total, place in match.seats:
            points[name] += total
            played[name] += 1
            wins[name] += place == 1
    places: dict[tuple[int, int], int] = {}
    rows = []
    in_order = sorted(played, key=lambda name: (-points[name], -wins[name], alphabetical(name)))
    for position, name in enumerate(in_order, 1):
        place = places.setdefault((points[name], wins[name]), position)
        rows.append(Standing(name, place, points[name], played[name], wins[name]))
    return rows
