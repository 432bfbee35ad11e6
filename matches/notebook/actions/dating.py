"""Correcting when a match was played."""

from datetime import datetime
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.storage.writing import StaleError, writing
from matches.wording.dates import day_and_time


def redate(match_id: UUID, started_at: datetime, *, seen: str) -> None:
    """`seen` is the stored date that the sender was shown, in ISO form."""
    with writing(match_id) as write:
        match = write.match
        stored = match.started_at.replace(second=0, microsecond=0)
        # No running match shows its date, and a new version would refuse someone's move.
        write.bump_version = match.is_over and stored != started_at
        if stored == started_at:
            return
        if match.started_at.isoformat() != seen:
            theirs = day_and_time(timezone.localtime(stored))
            refusal = _(
                "Another device has just set the date to %(date)s. Save again to use yours."
            )
            raise StaleError(refusal % {"date": theirs})
        match.started_at = started_at
