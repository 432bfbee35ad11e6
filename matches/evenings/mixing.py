"""Seating people so that opponents repeat as late and as seldom as possible.

This is the social golfer problem. The search counts its steps and never the time, so every
machine gives the same answer.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from matches.rules.seats import SEATS

from .standings import Lineup, PlayedRound, first_calls

Trio = tuple[int, ...]

_SIZE = len(SEATS)
# How many people the search may look at: for one proposal, and for one round of one attempt.
_STEPS = 250_000
_STEPS_A_ROUND = 25_000
_MOST_ATTEMPTS = 400
_ROUNDS_AHEAD = 8
# The bit mask that has everyone in it.
_ALL = -1


def mixed_rounds(
    queue: Sequence[Sequence[str]], tables: int, rounds: Sequence[PlayedRound], lots: Random
) -> list[list[Lineup]]:
    """The next round's tables, and then the rounds that could follow it without a repeat.

    `queue` has everyone in the order in which they are due to sit out, in groups of equals.
    """
    names = [name for equals in queue for name in equals]
    number = {name: index for index, name in enumerate(names)}
    meetings = [[0] * len(names) for _ in names]
    for match in (match for each in rounds for match in each.matches):
        for a, b in combinations([number[name] for name in match.people if name in number], 2):
            meetings[a][b] += 1
            meetings[b][a] += 1
    calls = first_calls(rounds)
    search = _Search(meetings, [calls[name] for name in names], tables, lots)
    plan = search.best_plan([[number[name] for name in equals] for equals in queue])
    return [[tuple(names[index] for index in trio) for trio in trios] for trios in plan]


class _Search:
    """People are numbers, and a set of people is a bit mask."""

    def __init__(
        self, meetings: list[list[int]], calls: list[int], tables: int, lots: Random
    ) -> None:
        self.calls, self.tables, self.lots = calls, tables, lots
        self.resting = len(meetings) - _SIZE * tables
        self.steps = 0
        # Squared, so that the pair that has met most often meets again last.
        self.costs = [[count**2 for count in row] for row in meetings]
        self.unmet = [
            sum(1 << b for b, count in enumerate(row) if not count and a != b)
            for a, row in enumerate(meetings)
        ]

    def best_plan(self, queue: list[list[int]]) -> list[list[Trio]]:
        """Of many random attempts, the one that goes furthest without a repeat.

        Every other attempt also gives each table someone who is due to call first, and wins a tie.
        """
        best: list[list[Trio]] = []
        best_merit = 0, True
        cheapest: list[tuple[int, list[Trio]]] = []
        for attempt in range(min(_MOST_ATTEMPTS, len(self.unmet) ** 3 // 3)):
            order = [a for equals in queue for a in self.lots.sample(equals, len(equals))]
            spreads_callers = attempt % 2 == 0
            plan = self._without_repeats(
                order, self._due_to_call(order) if spreads_callers else _ALL
            )
            if (len(plan), spreads_callers) > best_merit:
                best, best_merit = plan, (len(plan), spreads_callers)
            if not best:
                cheapest.append(self._fewest_repeats(order[self.resting :]))
            if best_merit == (_ROUNDS_AHEAD, True) or self.steps > _STEPS:
                break
        return best or [min(cheapest, key=lambda each: each[0])[1]]

    def _due_to_call(self, order: list[int]) -> int:
        playing = order[self.resting :]
        most = sorted(self.calls[a] for a in playing)[self.tables - 1]
        return sum(1 << a for a in playing if self.calls[a] <= most)

    def _without_repeats(self, order: list[int], callers: int) -> list[list[Trio]]:
        """Adds round after round until none is found."""
        unmet, plan = list(self.unmet), list[list[Trio]]()
        while len(plan) < _ROUNDS_AHEAD:
            playing = sum(1 << a for a in order[self.resting :])
            trios = self._partition(
                playing, _ALL if plan else callers, unmet, self.steps + _STEPS_A_ROUND
            )
            if trios is None:
                break
            plan.append(trios)
            for trio in trios:
                for a in trio:
                    unmet[a] &= ~sum(1 << b for b in trio)
            order = order[self.resting :] + order[: self.resting]
        return plan

    def _partition(
        self, people: int, callers: int, unmet: list[int], limit: int
    ) -> list[Trio] | None:
        """Tables of strangers with one of `callers` at each, or `None` if none are found in time.

        It backtracks from the person who has the fewest choices.
        """
        if not people:
            return []
        if (people & callers).bit_count() * _SIZE < people.bit_count():
            return None
        self.steps += people.bit_count()
        a = min(_members(people), key=lambda each: (unmet[each] & people).bit_count())
        others = unmet[a] & people
        for b in self._shuffled(others):
            others &= ~(1 << b)
            needed = _ALL if callers & (1 << a | 1 << b) else callers
            for c in self._shuffled(others & unmet[b] & needed):
                if self.steps > limit:
                    return None
                rest = self._partition(people & ~(1 << a | 1 << b | 1 << c), callers, unmet, limit)
                if rest is not None:
                    return [(a, b, c), *rest]
        return None

    def _shuffled(self, people: int) -> list[int]:
        members = list(_members(people))
        self.steps += 1 + len(members)
        self.lots.shuffle(members)
        return members

    def _fewest_repeats(self, people: list[int]) -> tuple[int, list[Trio]]:
        """Swaps two people between tables for as long as that lowers the cost."""
        self.lots.shuffle(people)
        trios = [people[start : start + _SIZE] for start in range(0, len(people), _SIZE)]
        costs, improved = self.costs, True
        while improved:
            improved = False
            for one, other in combinations(trios, 2):
                self.steps += _SIZE**2
                for i in SEATS:
                    for j in SEATS:
                        a, b = costs[one[i]], costs[other[j]]
                        p, q, r, s = one[i - 1], one[i - 2], other[j - 1], other[j - 2]
                        if a[r] + a[s] + b[p] + b[q] < a[p] + a[q] + b[r] + b[s]:
                            one[i], other[j], improved = other[j], one[i], True
        cost = sum(costs[a][b] for trio in trios for a, b in combinations(trio, 2))
        return cost, [tuple(trio) for trio in trios]


def _members(people: int) -> Iterator[int]:
    while people:
        lowest = people & -people
        yield lowest.bit_length() - 1
        people ^= lowest
