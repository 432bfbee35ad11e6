"""A player's points over a season, as coordinates for `season/parts/chart.html`."""

from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from matches.core.display import chart

from .careers import Career

# A wider margin than a match's chart has, because these totals have more digits.
_LEFT = 92
_MOST_POINTS = 300
_MOST_DOTS = 30


class PointsChart(NamedTuple):
    total: int
    since: datetime
    until: datetime
    # The SVG polyline's points, starting at zero.
    line: str
    dots: list[tuple[int, int]]
    ticks: list[chart.Tick]
    width: int = chart.WIDTH
    height: int = chart.HEIGHT
    left: int = _LEFT
    right: int = chart.RIGHT


def points_chart(career: Career) -> PointsChart:
    """Matches are evenly spaced, because on a time axis those of one evening would overlap."""
    sums = [0, *accumulate(career.totals)]
    grid = chart.grid_for(min(sums), max(sums))

    def y(total: int) -> int:
        return chart.TOP + (chart.BOTTOM - chart.TOP) * (grid[-1] - total) // (grid[-1] - grid[0])

    shown = [*range(0, career.matches, career.matches // _MOST_POINTS + 1), career.matches]
    points = [(_LEFT + (chart.RIGHT - _LEFT) * n // career.matches, y(sums[n])) for n in shown]
    return PointsChart(
        total=sums[-1],
        since=career.played[0][0].started_at,
        until=career.played[-1][0].started_at,
        line=" ".join(f"{across},{down}" for across, down in points),
        dots=points[1:] if career.matches <= _MOST_DOTS else points[-1:],
        ticks=[chart.Tick(total, y(total)) for total in grid],
    )
