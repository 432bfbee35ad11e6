"""An evening's table: each person's points over its matches that have a winner."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from matches.wording.alphabet import alphabetical

from .turns import PlayedMatch


class Standing(NamedTuple):
    """Someone who has yet to play has no place."""

    name: str
    place: int | None = None
    points: int = 0
    matches: int = 0
    wins: int = 0


def evening_table(history: Sequence[PlayedMatch], here: Iterable[str] = ()) -> list[Standing]:
    """By points, and then by wins. A match's points add up to 0, so sitting out costs nothing."""
    results = defaultdict(list)
    for match in history:
        if match.is_decided:
            for name, total, place in zip(*match, strict=True):
                results[name].append((total, place == 1))
    merits = {name: tuple(map(sum, zip(*own, strict=True))) for name, own in results.items()}
    ranked = sorted(merits.values(), reverse=True)
    table = [
        Standing(name, ranked.index((points, wins)) + 1, points, len(results[name]), wins)
        for name, (points, wins) in merits.items()
    ]
    table.sort(key=lambda standing: (standing.place, alphabetical(standing.name)))
    return table + [Standing(name) for name in here if name not in merits]


def winners(table: Iterable[Standing]) -> list[str]:
    return [standing.name for standing in table if standing.place == 1]
