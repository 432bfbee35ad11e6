"""A group's matches, and the access that each of its members has to them.

Call these under the group's lock, so that no match and no member misses the other.
"""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Case, F, IntegerField, QuerySet, Value, When
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from matches.core.live.notifications import notebook_topic, publish
from matches.core.storage.writing import RefusedError
from matches.models import Access, Group, Match, Member, Role


def lock_group(group_id: UUID) -> Group:
    if group := Group.objects.select_for_update().filter(pk=group_id).first():
        return group
    raise RefusedError(_("This group has been deleted."))


def matches_of(group: Group) -> QuerySet[Match]:
    return Match.objects.filter(accesses__notebook=group.notebook_id)


def group_of(match: Match) -> Group | None:
    """A match is in one group at most."""
    return Group.objects.filter(notebook__accesses__match=match).first()


def member_for(access: Access) -> Member | None:
    """The notebook's place in the group that has this match."""
    own = Member.objects.filter(notebook=access.notebook_id).select_related("group")
    return own.filter(group__notebook__accesses__match=access.match_id).first()


def add_to_group(group: Group, match_ids: Iterable[UUID]) -> None:
    matches = Match.objects.filter(pk__in=list(match_ids))
    _grant_missing(matches, group.notebook_id, None)
    for member in group.members.all():
        share_with(member, matches)


def share_with(member: Member, matches: QuerySet[Match]) -> None:
    """A right that the notebook has by itself stays its own, unless the group gives more."""
    _grant_missing(matches, member.notebook_id, member)
    if member.keeps:
        sheets = matches.filter(kind=Match.Kind.SHEET)
        watched = Access.objects.filter(notebook=member.notebook_id, role=Role.WATCH)
        watched.filter(match__in=sheets).update(role=Role.KEEP, member=member, link=None)
    publish(notebook_topic(member.notebook_id))


def _grant_missing(matches: QuerySet[Match], notebook_id: int, member: Member | None) -> None:
    """One statement: ten years of matches as objects would hold every other writer up."""
    on_sheets = Role.KEEP if member and member.keeps else Role.WATCH
    columns: dict[str, Any] = {
        "notebook_id": Value(notebook_id),
        "match_id": F("pk"),
        "role": Case(When(kind=Match.Kind.SHEET, then=Value(on_sheets)), default=Value(Role.WATCH)),
        "member_id": Cast(Value(member and member.pk), IntegerField()),
        "is_host": Value(False),
        "results_seen": F("deals_played"),
    }
    rows, parameters = matches.values_list(*columns.values()).query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {Access._meta.db_table} ({', '.join(columns)}) {rows} "
            "ON CONFLICT DO NOTHING",
            parameters,
        )
