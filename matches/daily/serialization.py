"""A notebook's finished daily matches, on their way into its file and back."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Annotated
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.utils import timezone
from msgspec import Meta, Struct

from matches.models import Access, Daily, DailyAttempt, Match
from matches.rules.standings import TRICKS_IN_DEAL

# Each restored day takes a row that all notebooks share, so the days need a bound.
_FIRST_DAY = date(2020, 1, 1)
_MOST_POINTS = 3 * TRICKS_IN_DEAL

Total = Annotated[int, Meta(ge=-_MOST_POINTS, le=_MOST_POINTS)]


class DailyJson(Struct):
    day: date
    total: Total
    experts_total: Total | None = None
    # Null if the match was deleted.
    match: str | None = None

    @property
    def is_possible(self) -> bool:
        """Some time zones have tomorrow's date already."""
        return _FIRST_DAY <= self.day <= timezone.now().date() + timedelta(days=1)


def serialize_dailies(notebook_id: int | None, references: Mapping[UUID, str]) -> list[DailyJson]:
    """Only finished ones: the expert's total would hint at cards that are still hidden."""
    attempts = DailyAttempt.objects.filter(notebook__in=[notebook_id]).select_related("daily")
    return [
        DailyJson(
            each.daily_id,
            each.total,
            each.experts_total,
            references.get(each.match_id) if each.match_id else None,
        )
        for each in attempts.order_by("daily")
        if each.total is not None
    ]


def lacks_dailies(notebook_id: int | None, dailies: Sequence[DailyJson]) -> bool:
    attempts = DailyAttempt.objects.filter(notebook__in=[notebook_id])
    days = {each.day for each in dailies if each.is_possible}
    return bool(days) and not days.issubset(attempts.values_list("daily", flat=True))


def restore_dailies(
    notebook_id: int, dailies: Sequence[DailyJson], stored: Mapping[str, UUID]
) -> None:
    """Call inside a transaction. The notebook's own attempt of a day stands.

    `stored` has the notebook's match for each of the file's ids.
    """
    for source in (each for each in dailies if each.is_possible):
        daily, _is_new = Daily.objects.get_or_create(day=source.day)
        attempt, is_new = daily.attempts.get_or_create(
            notebook_id=notebook_id,
            defaults={
                "total": source.total,
                "is_restored": True,
                "restored_experts_total": source.experts_total,
            },
        )
        if is_new and source.match and source.match in stored:
            _attach_match(attempt, stored[source.match])


def _attach_match(attempt: DailyAttempt, match_id: UUID) -> None:
    """Only an uploaded table that nobody else has: a file changes no shared match."""
    list(Match.objects.select_for_update().filter(pk=match_id).values("pk"))
    others = Access.objects.filter(match=OuterRef("pk")).exclude(notebook=attempt.notebook_id)
    tables = Match.objects.filter(
        kind=Match.Kind.TABLE, status=Match.Status.FINISHED, purpose="", group=None
    )
    if match := tables.filter(~Exists(others), pk=match_id).exclude(origin="").first():
        match.purpose, attempt.match = Match.Purpose.DAILY, match
        match.save(update_fields=["purpose"])
        match.links.all().delete()
        attempt.save(update_fields=["match"])
