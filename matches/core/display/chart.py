"""The running totals as coordinates for `core/chart.html`.

Coordinates are percentages of the plot, so that its labels keep their size at any width.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from matches.rules import Standings
from matches.rules.seats import SEATS

_MOST_GRID_STEPS = 6
_FEWEST_DEALS_SHOWN = 3
# More numbers or markers than this would run into each other.
_MOST_DEALS_MARKED = 15


class Tick(NamedTuple):
    value: int
    at: float


class Series(NamedTuple):
    seat: int
    name: str
    total: int
    # From the start at zero.
    points: list[tuple[float, float]]
    markers: list[tuple[float, float]]


class Chart(NamedTuple):
    series: list[Series]
    score_ticks: list[Tick]
    deal_ticks: list[Tick]


def totals_chart(standings: Standings, names: Sequence[str]) -> Chart | None:
    """`None` until a deal has been played."""
    if not standings.deals_played:
        return None
    history = [(0, 0, 0), *(row.totals for row in standings.rows if row.tricks)]
    grid = grid_for(min(map(min, history)), max(map(max, history)))
    deals = max(standings.deals_played, _FEWEST_DEALS_SHOWN)

    step = next(step for step in _round_numbers() if deals <= step * _MOST_DEALS_MARKED)
    series = []
    for seat in SEATS:
        points = [(x_of(n, deals), y_of(totals[seat], grid)) for n, totals in enumerate(history)]
        markers = [*points[step:-1:step], points[-1]]
        series.append(Series(seat, names[seat], standings.totals[seat], points, markers))
    return Chart(
        series,
        score_ticks=[Tick(total, y_of(total, grid)) for total in grid],
        deal_ticks=[Tick(number, x_of(number, deals)) for number in range(step, deals + 1, step)],
    )


def x_of(position: float, last: int) -> float:
    return round(100 * position / last, 1)


def y_of(value: float, grid: Sequence[int]) -> float:
    return round(100 * (grid[-1] - value) / (grid[-1] - grid[0]), 1)


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def grid_for(lowest: int, highest: int) -> range:
    """Round numbers on both sides of zero that take in every total."""
    lowest, highest = min(lowest, -1), max(highest, 1)
    step = next(step for step in _round_numbers() if highest - lowest <= step * _MOST_GRID_STEPS)
    return range(lowest // step * step, highest + step, step)
