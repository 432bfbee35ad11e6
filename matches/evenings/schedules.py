"""Schedules in which no two people meet twice, for a field that stays the same all evening.

These are cyclic resolvable packings of triples, like the solution of Kirkman's schoolgirl
problem. A search from round to round runs into dead ends before it gets as far. In a larger
field than those listed, the dead ends come later than an evening lasts.
"""

from collections.abc import Sequence

# For each number of people: the length of a cycle, and the starter rounds. A starter lists the
# tables in threes, and then those who sit out. It yields one round for each step of the cycle:
# with cycles of 7, a step takes 0 to 1, 6 to 0, 7 to 8 and 13 to 7. Numbers beyond the last whole
# cycle stay as they are. The starters were found by backtracking over the pairs' differences.
_STARTERS = {
    9: (1, ["7 1 4 6 8 0 5 2 3", "7 6 5 1 8 2 4 0 3", "7 8 3 1 0 5 4 6 2", "7 0 2 1 6 3 4 8 5"]),
    10: (4, ["9 6 1 8 3 7 2 4 5 0"]),
    11: (5, ["10 7 2 1 3 9 4 6 8 0 5"]),
    12: (4, ["0 1 7 2 8 6 10 5 9 3 11 4"]),
    13: (3, ["12 4 6 2 1 8 3 9 5 11 7 10 0", "12 0 9 4 8 7 2 5 10 1 6 11 3"]),
    14: (7, ["12 11 1 10 8 2 5 6 3 9 4 13 0 7"]),
    15: (7, ["14 13 0 1 2 4 12 3 10 8 5 9 6 7 11"]),
    16: (7, ["15 3 7 14 6 13 1 5 10 4 2 12 11 8 9 0"]),
    17: (8, ["16 11 2 7 9 5 1 6 14 13 12 15 3 10 4 0 8"]),
    18: (
        4,
        [
            "17 8 13 16 4 15 6 11 5 3 10 14 9 12 0 7 2 1",
            "17 4 0 16 8 2 13 5 14 15 9 1 6 3 12 11 10 7",
        ],
    ),
    19: (9, ["18 14 8 2 1 9 11 12 17 6 3 16 10 5 7 15 13 4 0"]),
    20: (9, ["19 13 6 18 10 2 12 17 11 16 14 5 15 1 3 7 4 8 0 9"]),
    21: (
        5,
        [
            "20 16 6 13 18 17 5 4 7 2 15 0 14 9 10 3 12 19 11 8 1",
            "20 13 2 16 18 10 6 15 1 17 0 9 5 14 12 4 3 11 7 8 19",
        ],
    ),
    22: (10, ["21 19 3 20 17 7 1 18 5 13 11 10 16 12 8 15 6 4 14 9 2 0"]),
    23: (11, ["22 3 13 21 10 6 4 20 1 12 14 19 7 16 2 9 15 8 5 17 18 0 11"]),
    24: (11, ["23 16 9 22 3 14 7 4 20 21 11 18 12 17 8 6 5 10 19 2 0 1 15 13"]),
    25: (11, ["24 3 17 23 10 16 22 7 14 8 13 5 20 11 15 6 4 19 21 18 9 1 2 12 0"]),
    26: (13, ["6 19 15 20 5 17 11 12 9 24 23 4 2 18 10 16 22 14 8 1 25 3 7 21 0 13"]),
    27: (13, ["26 0 17 9 15 8 5 21 23 25 22 1 24 20 10 2 14 12 6 11 4 16 3 7 19 13 18"]),
    28: (13, ["27 8 18 26 6 14 7 21 3 17 1 11 9 2 10 24 23 15 12 25 19 20 22 5 4 16 13 0"]),
    29: (14, ["28 23 1 16 22 18 7 25 8 5 10 15 9 6 21 2 12 4 27 13 26 24 19 3 11 17 20 0 14"]),
    30: (14, ["29 17 4 28 15 3 23 18 22 10 27 25 14 6 0 20 2 26 21 24 5 9 7 16 19 8 13 1 11 12"]),
    31: (
        15,
        ["30 27 8 17 5 9 18 12 2 25 3 23 14 7 16 6 20 21 4 22 15 29 1 26 28 19 24 10 11 13 0"],
    ),
}


def cyclic_schedule(first_round: Sequence[str]) -> list[list[str]]:
    """Each round's people in threes, and then those who sit out. Empty for an unlisted size."""
    if len(first_round) not in _STARTERS:
        return []
    cycle, lines = _STARTERS[len(first_round)]
    starters = [[int(number) for number in line.split()] for line in lines]
    names = dict(zip(starters[0], first_round, strict=True))
    moving = len(first_round) - len(first_round) % cycle
    return [
        [names[n - n % cycle + (n + step) % cycle if n < moving else n] for n in starter]
        for starter in starters
        for step in range(cycle)
    ]
