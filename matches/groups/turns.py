"""Who plays an evening's next match, and who sits out."""

from collections.abc import Sequence
from itertools import combinations, takewhile
from random import Random
from typing import NamedTuple

from matches.models import Evening
from matches.rules.seats import SEATS

Trio = tuple[str, ...]


class Played(NamedTuple):
    """A match's players and results, by seat. Places are `None` until it has a winner."""

    people: Trio
    totals: tuple[int, ...]
    places: tuple[int | None, ...]

    @property
    def is_decided(self) -> bool:
        return None not in self.places


def propose(here: Sequence[str], history: Sequence[Played], turns: str, lot: str) -> Trio:
    """Three of those who are here, in playing order. `lot` settles what the history does not."""
    luck = {name: Random(f"{lot} {name}").random() for name in here}
    trios: list[Trio] = list(combinations(here, len(SEATS)))
    had = _turns_had(here, history)
    if turns == Evening.Turns.LAST_GOES_OUT and history and history[-1].is_decided:
        staying = set(_all_but_the_last(history)) & set(here)
        costs = {trio: (0, 0) for trio in trios if staying <= set(trio)}
    else:
        costs = {
            trio: (sum(had[name] for name in trio), _meetings(trio, history)) for trio in trios
        }
    chosen = min(
        costs,
        key=lambda trio: (costs[trio], -_waited(trio, history), sum(luck[name] for name in trio)),
    )
    return _seated(chosen, history[-1].people if history else chosen)


def _all_but_the_last(history: Sequence[Played]) -> list[str]:
    """Of two who share last place, the one who has been at the table longer goes."""
    people, _totals, places = history[-1]

    def running(name: str) -> int:
        return len(list(takewhile(lambda match: name in match.people, reversed(history))))

    last = max(SEATS, key=lambda seat: (places[seat], running(people[seat]), seat))
    return [people[seat] for seat in SEATS if seat != last]


def _waited(trio: Trio, history: Sequence[Played]) -> int:
    def waited(name: str) -> int:
        return len(list(takewhile(lambda match: name not in match.people, reversed(history))))

    return sum(map(waited, trio))


def _turns_had(here: Sequence[str], history: Sequence[Played]) -> dict[str, int]:
    """Matches played, raised to at most one below the most, so a latecomer need not catch up."""
    had = dict.fromkeys(here, 0)
    for match in history:
        had = {name: count + (name in match.people) for name, count in had.items()}
        had = {name: max(count, max(had.values()) - 1) for name, count in had.items()}
    return had


def _meetings(trio: Trio, history: Sequence[Played]) -> int:
    """Squared, so that the pair who have met most are the last to meet again."""
    pairs = map(set, combinations(trio, 2))
    return sum(sum(pair <= set(match.people) for match in history) ** 2 for pair in pairs)


def _seated(trio: Trio, before: Trio) -> Trio:
    """Whoever plays on keeps their chair."""
    newcomers = (name for name in trio if name not in before)
    return tuple(name if name in trio else next(newcomers) for name in before)
