"""Who plays at which table in an evening's next round, who calls first, and who sits out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import combinations, groupby, takewhile
from random import Random
from typing import NamedTuple

from matches.rules.seats import SEATS

from .mixing import mixed_rounds
from .schedules import cyclic_schedule
from .standings import Lineup, PlayedRound, first_calls, standings

_SIZE = len(SEATS)


class Method(StrEnum):
    MIXING = "even"
    BY_STANDING = "standing"
    # For one table. With more, people are mixed.
    LAST_GOES_OUT = "last-goes-out"


class Table(NamedTuple):
    """Three people in playing order, and the seat that calls first."""

    people: Lineup
    first_caller: int


class Seating(NamedTuple):
    tables: tuple[Table, ...]
    sitting_out: tuple[str, ...]


def propose_seating(
    here: Sequence[str],
    rounds: Sequence[PlayedRound],
    *,
    method: str,
    seed: str,
    tables: int | None = None,
) -> Seating:
    """The next round, at as many tables as fit or at most `tables`.

    The same arguments give the same seating. `seed` draws the lots.
    """
    count = min(len(here) // _SIZE, tables or len(here))
    if count == 0:
        return Seating((), tuple(here))
    lots = Random(f"{seed} {len(rounds)}")
    people = lots.sample(sorted(here), len(here))
    history = [match for each in rounds for match in each.matches]
    last = rounds[-1].matches if rounds else ()

    if method == Method.LAST_GOES_OUT and count == len(last) == 1 and last[0].is_decided:
        plan = [[_last_goes_out(people, rounds)]]
    elif method == Method.BY_STANDING and any(match.is_decided for match in history):
        plan = [_by_standing(people, count, rounds)]
    else:
        plan = _scheduled(people, count, rounds) or mixed_rounds(
            _mixing_queue(people, count, rounds), count, rounds, lots
        )
    if count == 1:
        lineup = tuple(name for name in here if name in plan[0][0])
        plan = [[_keeping_seats(lineup, last[0].people if last else lineup)]]
    playing = {name for lineup in plan[0] for name in lineup}
    return Seating(
        with_first_callers(plan[0], rounds, seed=seed, later=plan[1:]),
        tuple(name for name in here if name not in playing),
    )


def with_first_callers(
    lineups: Sequence[Lineup],
    rounds: Sequence[PlayedRound],
    *,
    seed: str,
    later: Sequence[Sequence[Lineup]] = (),
) -> tuple[Table, ...]:
    """At each table, one of those who have called first least often does so.

    Among equals, a bipartite matching leaves someone who is still due for each `later` table.
    """
    calls = first_calls(rounds)
    waited: Counter[str] = Counter()
    for match in (match for each in rounds for match in each.matches):
        waited.update(match.people)
        if match.first_caller is not None:
            waited[match.people[match.first_caller]] = 0
    lots = Random(f"{seed} {len(rounds)} calls")

    def due(lineup: Lineup) -> list[str]:
        fewest = min(calls[name] for name in lineup)
        equals = [name for name in lots.sample(lineup, len(lineup)) if calls[name] == fewest]
        return sorted(equals, key=lambda name: -waited[name])

    coming = [lineup for each in [lineups, *later][:_SIZE] for lineup in each]
    candidates = [due(lineup) for lineup in coming]
    table_of: dict[str, int] = {}

    def assign(table: int, tried: set[str]) -> bool:
        for name in sorted(candidates[table], key=table_of.__contains__):
            if name not in tried:
                tried.add(name)
                if name not in table_of or assign(table_of[name], tried):
                    table_of[name] = table
                    return True
        return False

    for table in range(len(coming)):
        assign(table, set())
    callers = {table: name for name, table in table_of.items()}
    return tuple(Table(each, each.index(callers[table])) for table, each in enumerate(lineups))


def _in_threes(people: Sequence[str], tables: int) -> list[Lineup]:
    return [tuple(people[table * _SIZE : (table + 1) * _SIZE]) for table in range(tables)]


def _players(played: PlayedRound) -> list[str]:
    return [name for match in played.matches for name in match.people]


def _sit_outs(people: Sequence[str], rounds: Sequence[PlayedRound]) -> Counter[str]:
    """How often each has sat out. Whoever arrives starts level with those who have done so least,
    and so has nothing to catch up."""
    counts: Counter[str] = Counter()
    before: set[str] = set()

    def level(present: Iterable[str]) -> set[str]:
        now = set(present)
        fewest = min((counts[name] for name in now & before), default=0)
        for name in now - before:
            counts[name] = max(counts[name], fewest)
        return now

    for each in rounds:
        before = level([*_players(each), *each.sat_out])
        counts.update(each.sat_out)
    level(people)
    return counts


def _queue(people: Sequence[str], rounds: Sequence[PlayedRound]) -> list[list[str]]:
    """Everyone in the order in which they are due to sit out, in groups of equals."""
    counts = _sit_outs(people, rounds)
    ever = {name for each in rounds for name in each.sat_out}
    last = rounds[-1] if rounds else PlayedRound(())
    played = set(_players(last))

    def claim_to_a_seat(name: str) -> tuple[bool, bool, int, bool]:
        return name in ever, name in last.sat_out, counts[name], name not in played

    in_order = sorted(people, key=claim_to_a_seat)
    return [list(equals) for _, equals in groupby(in_order, claim_to_a_seat)]


def _mixing_queue(
    people: Sequence[str], tables: int, rounds: Sequence[PlayedRound]
) -> list[list[str]]:
    """With seats for exactly half, the same two halves would take turns all evening. So when
    all are level and a half has nobody left to meet, one of each half changes sides."""
    queue = _queue(people, rounds)
    if [len(equals) for equals in queue] != [tables * _SIZE] * 2:
        return queue
    counts = _sit_outs(people, rounds)
    met = {
        frozenset(pair)
        for each in rounds
        for match in each.matches
        for pair in combinations(match.people, 2)
    }
    played, waiting = queue
    if len({counts[name] for name in people}) > 1 or any(
        frozenset(pair) not in met for pair in combinations(waiting, 2)
    ):
        return queue

    def strangers(name: str, half: list[str]) -> int:
        return sum(frozenset((name, other)) not in met for other in half)

    def gain(pair: tuple[str, str]) -> int:
        a, b = pair
        return strangers(a, waiting) + strangers(b, played) - 2 * strangers(a, [b])

    a, b = max(((a, b) for a in played for b in waiting), key=gain)
    if not any(strangers(name, waiting) for name in played):
        return queue
    return [
        [b if name == a else name for name in played],
        [a if name == b else name for name in waiting],
    ]


def _scheduled(
    people: Sequence[str], tables: int, rounds: Sequence[PlayedRound]
) -> list[list[Lineup]]:
    """The rest of a full schedule, while the evening has kept to one. Any first round does."""
    first = [*_players(rounds[0]), *rounds[0].sat_out] if rounds else people
    if tables != len(people) // _SIZE or sorted(first) != sorted(people):
        return []
    schedule = [_in_threes(order, tables) for order in cyclic_schedule(first)]
    for planned, played in zip(schedule, rounds, strict=False):
        if set(map(frozenset, planned)) != {frozenset(match.people) for match in played.matches}:
            return []
    return schedule[len(rounds) :]


def _by_standing(people: Sequence[str], tables: int, rounds: Sequence[PlayedRound]) -> list[Lineup]:
    """The three leaders at the first table, and so on. Someone who has yet to play has 0."""
    playing = [name for equals in _queue(people, rounds) for name in equals][-tables * _SIZE :]
    merits = {row.name: (-row.points, -row.wins) for row in standings(rounds, people)}
    return _in_threes(sorted(playing, key=merits.__getitem__), tables)


def _last_goes_out(people: Sequence[str], rounds: Sequence[PlayedRound]) -> Lineup:
    """The first two stay, and whoever has waited longest comes in. Of two who share last place,
    the one who has been at the table longer goes."""
    match = rounds[-1].matches[0]
    latest_first = [_players(each) for each in reversed(rounds)]

    def streak(name: str, *, playing: bool) -> int:
        return len(list(takewhile(lambda players: (name in players) == playing, latest_first)))

    last = max(
        SEATS, key=lambda seat: (match.places[seat], streak(match.people[seat], playing=True), seat)
    )
    staying = set(match.people) - {match.people[last]}
    in_order = sorted(people, key=lambda name: (name not in staying, -streak(name, playing=False)))
    return tuple(in_order[:_SIZE])


def _keeping_seats(lineup: Lineup, before: Lineup) -> Lineup:
    """The lineup by seat. Whoever played the match before keeps their seat."""
    newcomers = (name for name in lineup if name not in before)
    return tuple(name if name in lineup else next(newcomers) for name in before)
