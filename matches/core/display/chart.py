"""The running totals as coordinates for `core/chart.html`."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from matches.rules import Standings
from matches.rules.seats import SEATS

# In the units of the drawing. They stay whole numbers, which no language writes with a comma.
WIDTH, HEIGHT = 680, 400
LEFT, RIGHT, TOP, BOTTOM = 64, 662, 18, 356
_MOST_GRID_STEPS = 6
_FEWEST_DEALS_SHOWN = 3
# More numbers or markers than this would run into each other.
_MOST_DEALS_MARKED = 15


class Tick(NamedTuple):
    value: int
    at: int


class Series(NamedTuple):
    seat: int
    name: str
    total: int
    # From the start at zero.
    points: list[tuple[int, int]]
    markers: list[tuple[int, int]]


class Chart(NamedTuple):
    series: list[Series]
    score_ticks: list[Tick]
    deal_ticks: list[Tick]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT


def totals_chart(standings: Standings, names: Sequence[str]) -> Chart | None:
    """`None` until a deal has been played."""
    if not standings.deals_played:
        return None
    history = [(0, 0, 0), *(row.totals for row in standings.rows if row.tricks)]
    grid = grid_for(min(map(min, history)), max(map(max, history)))
    deals = max(standings.deals_played, _FEWEST_DEALS_SHOWN)

    def x(number: int) -> int:
        return LEFT + (RIGHT - LEFT) * number // deals

    def y(total: int) -> int:
        return TOP + (BOTTOM - TOP) * (grid[-1] - total) // (grid[-1] - grid[0])

    step = next(step for step in _round_numbers() if deals <= step * _MOST_DEALS_MARKED)
    series = []
    for seat in SEATS:
        points = [(x(number), y(totals[seat])) for number, totals in enumerate(history)]
        markers = [*points[step:-1:step], points[-1]]
        series.append(Series(seat, names[seat], standings.totals[seat], points, markers))
    return Chart(
        series,
        score_ticks=[Tick(total, y(total)) for total in grid],
        deal_ticks=[Tick(number, x(number)) for number in range(step, deals + 1, step)],
    )


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def grid_for(lowest: int, highest: int) -> range:
    """Round numbers on both sides of zero that take in every total."""
    lowest, highest = min(lowest, -1), max(highest, 1)
    step = next(step for step in _round_numbers() if highest - lowest <= step * _MOST_GRID_STEPS)
    return range(lowest // step * step, highest + step, step)
