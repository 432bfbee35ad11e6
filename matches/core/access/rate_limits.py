"""Counting against hourly allowances."""

from collections.abc import Callable
from contextvars import ContextVar
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from matches.models import Usage

PERIOD = timedelta(hours=1)


class Allowance(NamedTuple):
    key: str
    size: int


class LimitError(Exception):
    def __init__(self, kind: str, wait: timedelta) -> None:
        self.kind, self.wait = kind, wait


# During a request: its sender's allowance of each kind. Outside one, nothing is counted.
allowances: ContextVar[Callable[[str], Allowance] | None] = ContextVar("allowances", default=None)


def spend(kind: str, amount: int = 1) -> None:
    """Raises `LimitError` if none is left. A transaction that fails gives back what it spent."""
    if (allowance_of := allowances.get()) is None:
        return
    (key, size), now = allowance_of(kind), timezone.now()
    usage = Usage.objects.filter(key=key, ends_at__gt=now).first()
    # This test spares a refusal the write lock; the one below settles a race.
    if (usage.count if usage else 0) >= size:
        raise LimitError(kind, usage.ends_at - now if usage else PERIOD)
    if not amount:
        return
    if usage is None:
        Usage.objects.filter(ends_at__lte=now).delete()
        usage, _created = Usage.objects.get_or_create(key=key, defaults={"ends_at": now + PERIOD})
    if not Usage.objects.filter(key=key, count__lt=size).update(count=F("count") + amount):
        raise LimitError(kind, usage.ends_at - now)
