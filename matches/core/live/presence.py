"""Who has a match open. It says that someone is there, and nothing of what they do."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from matches.core.storage.writing import RefusedError, writing
from matches.models import Access, Presence, Seat

from .absence import GONE_AFTER, note_return

# A stream that is held open says when it ends, so for it this matters only after a crash.
HELD_FOR = timedelta(seconds=60)
POLLED_FOR = timedelta(seconds=20)


def presence_topic(match_id: UUID) -> str:
    return f"presence:{match_id}"


def seats_in_view(match_id: UUID) -> list[int]:
    here = Presence.objects.filter(access__match=match_id, in_view=True, until__gt=timezone.now())
    seats = Seat.objects.filter(match=match_id).filter(
        Q(index__in=here.values("access__seat")) | Q(without_scripts=True, away=False)
    )
    return list(seats.values_list("index", flat=True))


def arrive(access: Access, tab: str, *, in_view: bool, lasts: timedelta) -> None:
    """Record the tab as present. A polling tab is renewed only once half of `lasts` is up."""
    now = timezone.now()
    until = Presence.objects.filter(tab=tab).values_list("until", flat=True).first()
    if until and until > now + lasts / 2:
        return
    with suppress(RefusedError), writing(access.match_id) as write:
        write.bump_version = False
        Presence.objects.bulk_create(
            [Presence(tab=tab, access=access, in_view=in_view, until=now + lasts)],
            update_conflicts=True,
            unique_fields=["tab"],
            update_fields=["until"],
        )
        if (not until or until <= now) and access.seat is not None:
            seats = write.match.load_seats()
            note_return(write.match, seats, access.seat)
            if seats[access.seat].without_scripts:
                write.match.seats.filter(index=access.seat).update(without_scripts=False)
            write.topics.append(presence_topic(access.match_id))


def stay(tabs: Collection[str]) -> None:
    Presence.objects.filter(tab__in=tabs).update(until=timezone.now() + HELD_FOR)


def leave(tab: str) -> None:
    _remove(Presence.objects.filter(tab=tab))


def clear_expired_presences() -> None:
    _remove(Presence.objects.filter(until__lte=timezone.now())[:100])


def _remove(presences: QuerySet[Presence]) -> None:
    rows = presences.values_list("tab", "until", "access", "access__match")
    for tab, until, access_id, match_id in list(rows):
        # Under the match's lock, or a reload could mark its own seat as gone.
        with suppress(RefusedError), writing(match_id) as write:
            write.bump_version, now = False, timezone.now()
            Presence.objects.filter(tab=tab).delete()
            bare = Access.objects.filter(pk=access_id).exclude(presences__until__gt=now)
            seat = write.match.seats.filter(index__in=bare.values("seat"), gone_at=None)
            seat.update(gone_at=min(until, now) + GONE_AFTER)
            write.topics.append(presence_topic(match_id))
