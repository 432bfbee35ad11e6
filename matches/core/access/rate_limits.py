"""Counting requests against hourly quotas."""

from collections.abc import Callable
from contextvars import ContextVar
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from matches.models import RateLimitCounter

PERIOD = timedelta(hours=1)


class Quota(NamedTuple):
    key: str
    size: int


class RateLimitError(Exception):
    def __init__(self, kind: str, wait: timedelta) -> None:
        self.kind, self.wait = kind, wait


# During a request: its sender's quota of each kind. Outside one, nothing is counted.
quotas: ContextVar[Callable[[str], Quota] | None] = ContextVar("quotas", default=None)


def check_rate_limit(kind: str, amount: int = 1) -> None:
    """Raises `RateLimitError` if the quota is used up. A failed transaction is not counted."""
    if (quota_of := quotas.get()) is None:
        return
    (key, size), now = quota_of(kind), timezone.now()
    usage = RateLimitCounter.objects.filter(key=key, ends_at__gt=now).first()
    # This test spares a refusal the write lock; the one below settles a race.
    if (usage.count if usage else 0) >= size:
        raise RateLimitError(kind, usage.ends_at - now if usage else PERIOD)
    if not amount:
        return
    if usage is None:
        RateLimitCounter.objects.filter(ends_at__lte=now).delete()
        usage, _created = RateLimitCounter.objects.get_or_create(
            key=key, defaults={"ends_at": now + PERIOD}
        )
    if not RateLimitCounter.objects.filter(key=key, count__lt=size).update(
        count=F("count") + amount
    ):
        raise RateLimitError(kind, usage.ends_at - now)
