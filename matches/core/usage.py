"""Counting against an hourly allowance."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from matches.models import Usage

PERIOD = timedelta(hours=1)


def use_one(key: str, allowance: int) -> timedelta | None:
    """Count one use. If none is left, count nothing and return how long to wait."""
    now = timezone.now()
    usage = Usage.objects.filter(key=key, ends_at__gt=now).first()
    if usage is None:
        Usage.objects.filter(ends_at__lte=now).delete()
        usage, _created = Usage.objects.get_or_create(key=key, defaults={"ends_at": now + PERIOD})
    # The first test spares a refusal the write lock; the second settles a race.
    left = Usage.objects.filter(key=key, count__lt=allowance)
    if usage.count < allowance and left.update(count=F("count") + 1):
        return None
    return usage.ends_at - now
