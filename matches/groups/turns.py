"""Who plays an evening's next match, and who sits out."""

from collections.abc import Sequence
from itertools import combinations, takewhile
from random import Random
from typing import NamedTuple

from matches.models import Evening
from matches.rules.seats import SEATS

Lineup = tuple[str, ...]


class PlayedMatch(NamedTuple):
    """A match's players and results, by seat. Places are `None` until it has a winner."""

    people: Lineup
    totals: tuple[int, ...]
    places: tuple[int | None, ...]

    @property
    def is_decided(self) -> bool:
        return None not in self.places


def propose_lineup(
    here: Sequence[str], history: Sequence[PlayedMatch], turns: str, seed: str
) -> Lineup:
    """Three of those who are here, in playing order. `seed` breaks the remaining ties."""
    tiebreak = {name: Random(f"{seed} {name}").random() for name in here}
    lineups: list[Lineup] = list(combinations(here, len(SEATS)))
    played = _turns_played(here, history)
    if turns == Evening.Turns.LAST_GOES_OUT and history and history[-1].is_decided:
        staying = set(_all_but_the_last(history)) & set(here)
        costs = {lineup: (0, 0) for lineup in lineups if staying <= set(lineup)}
    else:
        costs = {
            lineup: (sum(played[name] for name in lineup), _meetings(lineup, history))
            for lineup in lineups
        }
    chosen = min(
        costs,
        key=lambda lineup: (
            costs[lineup],
            -_matches_waited(lineup, history),
            sum(tiebreak[name] for name in lineup),
        ),
    )
    return _seated(chosen, history[-1].people if history else chosen)


def _all_but_the_last(history: Sequence[PlayedMatch]) -> list[str]:
    """Of two who share last place, the one who has been at the table longer goes."""
    people, _totals, places = history[-1]

    def running(name: str) -> int:
        return len(list(takewhile(lambda match: name in match.people, reversed(history))))

    last = max(SEATS, key=lambda seat: (places[seat], running(people[seat]), seat))
    return [people[seat] for seat in SEATS if seat != last]


def _matches_waited(lineup: Lineup, history: Sequence[PlayedMatch]) -> int:
    def waited(name: str) -> int:
        return len(list(takewhile(lambda match: name not in match.people, reversed(history))))

    return sum(map(waited, lineup))


def _turns_played(here: Sequence[str], history: Sequence[PlayedMatch]) -> dict[str, int]:
    """Matches played, raised to at most one below the most, so a latecomer need not catch up."""
    played = dict.fromkeys(here, 0)
    for match in history:
        played = {name: count + (name in match.people) for name, count in played.items()}
        played = {name: max(count, max(played.values()) - 1) for name, count in played.items()}
    return played


def _meetings(lineup: Lineup, history: Sequence[PlayedMatch]) -> int:
    """How often its pairs have met. Squared, so that the most frequent pair meets again last."""
    pairs = map(set, combinations(lineup, 2))
    return sum(sum(pair <= set(match.people) for match in history) ** 2 for pair in pairs)


def _seated(lineup: Lineup, before: Lineup) -> Lineup:
    """The lineup by seat. Whoever played the match before keeps their seat."""
    newcomers = (name for name in lineup if name not in before)
    return tuple(name if name in lineup else next(newcomers) for name in before)
