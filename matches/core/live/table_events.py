"""Telling a table about its people, without refusing anyone's move. Call inside a write."""

from datetime import timedelta

from django.utils import timezone

from matches.models import Match, Seat
from matches.wording.friends import CHANGES_OF_HANDS

from .notifications import match_topic, tell

# A page that was out of reach for longer is not told any more.
NEWS_FOR = timedelta(minutes=2)


def call_out(match: Match, kind: str, seat: Seat, *, by: str = "") -> None:
    now = timezone.now()
    match.callouts.filter(made_at__lt=now - NEWS_FOR).exclude(kind__in=CHANGES_OF_HANDS).delete()
    match.callouts_made += 1
    match.callouts.create(
        number=match.callouts_made, kind=kind, seat=seat.index, name=seat.name, by=by, made_at=now
    )
    tell(match_topic(match.pk))


def show_seating(match: Match) -> None:
    """Have every page draw the table again."""
    match.seating_version += 1
    tell(match_topic(match.pk))
