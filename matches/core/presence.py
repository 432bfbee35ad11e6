"""Who has a match open. It says that someone is there, and nothing of what they do."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from matches.models import Access, Presence

from .notices import tell

# A stream that is held open says when it ends, so for it this matters only after a crash.
HELD_FOR = timedelta(seconds=60)
POLLED_FOR = timedelta(seconds=20)


def presence_topic(match_id: UUID) -> str:
    return f"presence:{match_id}"


def seats_in_view(match_id: UUID) -> list[int]:
    here = Presence.objects.filter(access__match=match_id, in_view=True, until__gt=timezone.now())
    seats = here.values_list("access__seat", flat=True)
    return sorted({seat for seat in seats if seat is not None})


def arrive(access: Access, tab: str, *, in_view: bool, lasts: timedelta) -> None:
    """A tab that asks again and again is written only when half of its time is up."""
    now = timezone.now()
    until = Presence.objects.filter(tab=tab).values_list("until", flat=True).first()
    if until and until > now + lasts / 2:
        return
    with transaction.atomic():
        Presence.objects.bulk_create(
            [Presence(tab=tab, access=access, in_view=in_view, until=now + lasts)],
            update_conflicts=True,
            unique_fields=["tab"],
            update_fields=["until"],
        )
        if not until or until <= now:
            tell(presence_topic(access.match_id))


def stay(tabs: Collection[str]) -> None:
    Presence.objects.filter(tab__in=tabs).update(until=timezone.now() + HELD_FOR)


def leave(tab: str) -> None:
    _remove(Presence.objects.filter(tab=tab))


def clear_the_absent() -> None:
    _remove(Presence.objects.filter(until__lte=timezone.now())[:100])


def _remove(presences: QuerySet[Presence]) -> None:
    if found := dict(presences.values_list("tab", "access__match")):
        with transaction.atomic():
            Presence.objects.filter(tab__in=found).delete()
            tell(*map(presence_topic, set(found.values())))
