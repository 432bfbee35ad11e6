"""The tricks given away in each reviewed deal, over time."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from math import ceil
from statistics import fmean
from typing import NamedTuple

from matches.core.display import chart
from matches.rules import Phase

from .history import HistoryEntry

MOST_DEALS = 100
DEALS_IN_TREND = 10


class Progress(NamedTuple):
    """Points are in the units of `core.chart`."""

    deals: int
    mean: float
    # `None` if nothing was given away.
    worst_phase: Phase | None
    worst_mean: float
    since: datetime
    until: datetime
    dots: list[tuple[int, int]]
    trend: list[tuple[int, int]]
    ticks: list[chart.Tick]
    width: int = chart.WIDTH
    height: int = chart.HEIGHT
    left: int = chart.LEFT
    right: int = chart.RIGHT


def progress_of(history: Sequence[HistoryEntry]) -> Progress | None:
    counted = [each for each in history if not each.had_help and each.review.luck is not None]
    groups = (list(group) for _, group in groupby(counted, lambda j: (j.match_id, j.number)))
    # A pas counts with its deal, which alone has a par.
    deals = [group for group in groups if group[0].review.par is not None][:MOST_DEALS][::-1]
    if not deals:
        return None
    costs = [sum(each.review.total_given_away for each in deal) for deal in deals]
    by_phase: Counter[Phase] = Counter()
    for each in (each for deal in deals for each in deal):
        by_phase.update(dict(each.review.given_away))
    worst = max(by_phase, key=by_phase.__getitem__, default=None)
    grid = [value for value in chart.grid_for(0, ceil(max(costs))) if value >= 0]

    def point(index: int, cost: float) -> tuple[int, int]:
        across = (chart.RIGHT - chart.LEFT) * (index + 0.5) / len(costs)
        down = (chart.BOTTOM - chart.TOP) * (1 - cost / grid[-1])
        return round(chart.LEFT + across), round(chart.TOP + down)

    recent = (costs[max(0, end - DEALS_IN_TREND) : end] for end in range(1, len(costs) + 1))
    return Progress(
        deals=len(deals),
        mean=fmean(costs),
        worst_phase=worst,
        worst_mean=by_phase[worst] / len(deals) if worst else 0,
        since=deals[0][0].started_at,
        until=deals[-1][0].started_at,
        dots=[point(index, cost) for index, cost in enumerate(costs)],
        trend=[point(index, fmean(each)) for index, each in enumerate(recent)],
        ticks=[chart.Tick(value, point(0, value)[1]) for value in grid],
    )
