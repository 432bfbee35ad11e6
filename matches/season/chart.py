"""A player's points over a season, as coordinates for `season/parts/chart.html`."""

from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from matches.core.display import chart

from .careers import Career

_MOST_POINTS = 300
_MOST_DOTS = 30


class PointsChart(NamedTuple):
    total: int
    since: datetime
    until: datetime
    # The SVG polyline's points, starting at zero.
    line: str
    dots: list[tuple[float, float]]
    ticks: list[chart.Tick]


def points_chart(career: Career) -> PointsChart:
    """Matches are evenly spaced, because on a time axis those of one evening would overlap."""
    sums = [0, *accumulate(career.totals)]
    grid = chart.grid_for(min(sums), max(sums))
    shown = [*range(0, career.matches, career.matches // _MOST_POINTS + 1), career.matches]
    points = [(chart.x_of(n, career.matches), chart.y_of(sums[n], grid)) for n in shown]
    return PointsChart(
        total=sums[-1],
        since=career.played[0][0].started_at,
        until=career.played[-1][0].started_at,
        line=" ".join(f"{across},{down}" for across, down in points),
        dots=points[1:] if career.matches <= _MOST_DOTS else points[-1:],
        ticks=[chart.Tick(total, chart.y_of(total, grid)) for total in grid],
    )
