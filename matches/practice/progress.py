"""The tricks given away in each reviewed deal, over time."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from math import ceil
from statistics import fmean
from typing import NamedTuple

from matches.bots import Level
from matches.core.display import chart
from matches.rules import Phase
from matches.wording.table import LEVEL_NAMES

from .history import HistoryEntry, deals_with_stand_in, outdated_deals

MOST_DEALS = 100
DEALS_IN_TREND = 10
# What each bot gives away in a deal: the column "Own play" in docs/review-method.md.
BOTS_GIVE_AWAY = {Level.BEGINNER: 1.45, Level.CLUB: 0.82, Level.EXPERT: 0.02}


class BotMark(NamedTuple):
    level: Level
    name: str
    tricks: float
    at: float


class Progress(NamedTuple):
    """Points are percentages of the plot."""

    deals: int
    mean: float
    # `None` if nothing was given away.
    worst_phase: Phase | None
    worst_mean: float
    since: datetime
    until: datetime
    dots: list[tuple[float, float]]
    trend: list[tuple[float, float]]
    ticks: list[chart.Tick]
    bots: list[BotMark]


def progress_of(history: Sequence[HistoryEntry]) -> Progress | None:
    counted = [each for each in history if not each.had_help]
    # Neither part of a deal nor the figures of an earlier method can be compared with the rest.
    left_out = deals_with_stand_in(history) | outdated_deals(history)
    by_deal = groupby(counted, lambda each: (each.match_id, each.number))
    groups = (list(group) for deal, group in by_deal if deal not in left_out)
    # A pas counts with its deal, which alone has a par.
    deals = [group for group in groups if group[0].review.par is not None][:MOST_DEALS][::-1]
    if not deals:
        return None
    costs = [sum(each.review.total_given_away for each in deal) for deal in deals]
    by_phase: Counter[Phase] = Counter()
    for each in (each for deal in deals for each in deal):
        by_phase.update(dict(each.review.given_away))
    worst = max(by_phase, key=by_phase.__getitem__, default=None)
    highest = ceil(max(*costs, *BOTS_GIVE_AWAY.values()))
    grid = [value for value in chart.grid_for(0, highest) if value >= 0]

    def point(index: int, cost: float) -> tuple[float, float]:
        return chart.x_of(index + 0.5, len(costs)), chart.y_of(cost, grid)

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
        ticks=[chart.Tick(value, chart.y_of(value, grid)) for value in grid],
        bots=[
            BotMark(level, str(LEVEL_NAMES[level]), tricks, chart.y_of(tricks, grid))
            for level, tricks in BOTS_GIVE_AWAY.items()
        ],
    )
