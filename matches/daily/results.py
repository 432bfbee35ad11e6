"""How an attempt compares, and a notebook's streak."""

from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count

from matches.core.display.chart import x_of, y_of
from matches.models import DailyAttempt, Notebook

_DAY = timedelta(days=1)
_FEWEST_SCORES_EACH_WAY = 6
# Of the distance between two bars.
_BAR_WIDTH = 0.85


class Today(NamedTuple):
    day: date
    attempt: DailyAttempt | None
    streak: int

    @property
    def running(self) -> UUID | None:
        return self.attempt.match_id if self.attempt and self.attempt.total is None else None


def load_today(notebook: Notebook | None, day: date) -> Today:
    if notebook is None:
        return Today(day, None, 0)
    attempt = notebook.daily_attempts.select_related("daily").filter(daily=day).first()
    return Today(day, attempt, streak_of(notebook.pk, day))


def streak_of(notebook_id: int | None, day: date) -> int:
    """Days running with a finished attempt, up to `day`. That day itself may be still to play."""
    finished = DailyAttempt.objects.filter(notebook=notebook_id, total__isnull=False)
    days = set(finished.values_list("daily", flat=True)) if notebook_id else set()
    streak, day = 0, day if day in days else day - _DAY
    while day - streak * _DAY in days:
        streak += 1
    return streak


class Bar(NamedTuple):
    """Its place and size are percentages of the plot."""

    total: int
    x: float
    y: float
    width: float
    is_own: bool

    @property
    def height(self) -> float:
        return round(100 - self.y, 1)

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 1)


class ScoreDistribution(NamedTuple):
    """The others who have finished that day's match."""

    above: int
    level: int
    below: int
    bars: list[Bar]

    @property
    def others(self) -> int:
        return self.above + self.level + self.below


def distribution_for(attempt: DailyAttempt) -> ScoreDistribution:
    own = attempt.total
    assert own is not None
    finished = attempt.daily.attempts.filter(total__isnull=False, is_restored=False)
    counts = {n or 0: count for n, count in finished.values_list("total").annotate(Count("pk"))}
    totals = range(
        min(-_FEWEST_SCORES_EACH_WAY, *counts), max(_FEWEST_SCORES_EACH_WAY, *counts) + 1
    )
    grid, width = (0, max(counts.values())), x_of(_BAR_WIDTH, len(totals))
    bars = [
        Bar(total, x_of(index, len(totals)), y_of(counts.get(total, 0), grid), width, total == own)
        for index, total in enumerate(totals)
    ]
    return ScoreDistribution(
        above=sum(count for total, count in counts.items() if total > own),
        level=counts[own] - 1,
        below=sum(count for total, count in counts.items() if total < own),
        bars=bars,
    )
