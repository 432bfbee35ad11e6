"""Changes to a table's people, which must not make anyone's move stale. Call inside a write."""

from datetime import timedelta

from django.utils import timezone

from matches.models import Match, Seat
from matches.wording.friends import CHANGES_OF_HANDS

from .notifications import match_topic, publish


def news_lasts(match: Match) -> timedelta:
    """Older events are not sent to a page that reconnects."""
    return timedelta(days=14) if match.is_correspondence else timedelta(minutes=2)


def add_table_event(match: Match, kind: str, seat: Seat, *, by: str = "") -> None:
    now = timezone.now()
    match.table_events.filter(made_at__lt=now - news_lasts(match)).exclude(
        kind__in=CHANGES_OF_HANDS
    ).delete()
    match.table_event_count += 1
    match.table_events.create(
        number=match.table_event_count,
        kind=kind,
        seat=seat.index,
        name=seat.name,
        by=by,
        made_at=now,
    )
    publish(match_topic(match.pk))


def bump_seating_version(match: Match) -> None:
    """Have every page draw the table again."""
    match.seating_version += 1
    publish(match_topic(match.pk))
