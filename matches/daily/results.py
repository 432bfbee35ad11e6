"""How an attempt compares, and a notebook's streak."""

from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count

from matches.models import DailyAttempt, Notebook

_DAY = timedelta(days=1)
# In the units of the drawing.
_WIDTH, _HEIGHT, _MARGIN = 680, 200, 20
_FEWEST_SCORES_EACH_WAY = 6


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
    total: int
    x: int
    y: int
    width: int
    height: int
    is_own: bool

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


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
    step, tallest = (_WIDTH - 2 * _MARGIN) // len(totals), max(counts.values())
    bars = []
    for index, total in enumerate(totals):
        height = -(-_HEIGHT * counts.get(total, 0) // tallest)
        x = _MARGIN + index * step
        bars.append(Bar(total, x, _HEIGHT - height, step - 2, height, total == own))
    return ScoreDistribution(
        above=sum(count for total, count in counts.items() if total > own),
        level=counts[own] - 1,
        below=sum(count for total, count in counts.items() if total < own),
        bars=bars,
    )
