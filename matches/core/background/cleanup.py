"""Cleanups that go through many rows in small batches."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from django.db.models import QuerySet

_BATCH_SIZE = 100
# In seconds.
_PAUSE_BETWEEN_PASSES = 60 * 60


@dataclass
class PeriodicCleanup:
    """Each call visits the next batch of candidates, by id. After the last it pauses an hour."""

    candidates: Callable[[], QuerySet[Any]]
    visit: Callable[[Any], None]
    _last: Any = None
    _paused_until: float = 0

    def __call__(self) -> None:
        if monotonic() < self._paused_until:
            return
        rows = (
            self.candidates() if self._last is None else self.candidates().filter(pk__gt=self._last)
        )
        ids = list(rows.order_by("pk").values_list("pk", flat=True)[:_BATCH_SIZE])
        for each in ids:
            # Set before the visit, so that a row that fails is skipped by the next call.
            self._last = each
            self.visit(each)
        if len(ids) < _BATCH_SIZE:
            self._last, self._paused_until = None, monotonic() + _PAUSE_BETWEEN_PASSES
