"""Clearing away tables that were abandoned before anyone played a card."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from matches.core.background.cleanup import PeriodicCleanup
from matches.core.live.notifications import match_topic
from matches.core.storage.writing import RefusedError, writing
from matches.models import Match
from matches.table.state import load_table

ABANDONED_AFTER = timedelta(days=30)


def _untouched() -> QuerySet[Match]:
    now = timezone.now()
    return (
        Match.objects.filter(
            kind=Match.Kind.TABLE,
            status__in=[Match.Status.SEATING, Match.Status.RUNNING],
            changed_at__lt=now - ABANDONED_AFTER,
            deals_played=0,
            taken_back=False,
            origin="",
        )
        .exclude(accesses__presences__until__gt=now)
        .exclude(pace=Match.Pace.CORRESPONDENCE, status=Match.Status.RUNNING)
    )


def _is_abandoned(match_id: UUID) -> bool:
    match = _untouched().filter(pk=match_id).first()
    if match is None or match.status == Match.Status.SEATING:
        return match is not None
    table = load_table(match)
    # Bots lead without anyone having looked.
    played = (table.seats[seat] for seat, _card in table.deal.trick.plays)
    return not table.deal.tricks and all(seat.is_bot for seat in played)


def _clear(match_id: UUID) -> None:
    # The first look spares a table that stays the write lock.
    if not _is_abandoned(match_id):
        return
    with suppress(RefusedError), writing(match_id) as write:
        write.bump_version = False
        if _is_abandoned(match_id):
            write.match.delete()
            write.topics.append(match_topic(match_id))


clear_abandoned_tables = PeriodicCleanup(_untouched, _clear)
