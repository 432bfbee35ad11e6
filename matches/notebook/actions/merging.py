"""A merge's first stage: one notebook's matches move into another."""

from collections.abc import Sequence
from uuid import UUID

from matches.core.live.notifications import notebook_topic, publish
from matches.models import Access, Match, Merge, Role, Stage

from .jobs import Steps, Turn, enter, move_on

MATCHES_AT_ONCE = 100


def move_matches(merge: Merge, turn: Turn) -> Steps:
    left = Access.objects.filter(notebook=merge.source_id)
    while match_ids := list(left.values_list("match", flat=True)[:MATCHES_AT_ONCE]):
        with turn():
            move_on(merge, done=merge.done + 1)
            move_accesses(merge, match_ids)
        yield
    with turn():
        enter(merge, Stage.RENAMING)


def move_accesses(merge: Merge, match_ids: Sequence[UUID]) -> None:
    """A match that both notebooks have keeps the stronger right."""
    locked = Match.objects.filter(pk__in=match_ids).select_for_update().order_by("pk")
    accesses = Access.objects.filter(match__in=list(locked.values_list("pk", flat=True)))
    ours = {access.match_id: access for access in accesses.filter(notebook=merge.target_id)}
    dropped, hosts, own = [], [], []
    for theirs in accesses.filter(notebook=merge.source_id, match__in=ours):
        weaker, stronger = sorted((theirs, ours[theirs.match_id]), key=_strength)
        dropped.append(weaker.pk)
        if weaker.is_host:
            hosts.append(stronger.pk)
        if weaker.member_id is None and weaker.role == stronger.role:
            own.append(stronger.pk)
    arriving = accesses.filter(notebook=merge.source_id).exclude(match__in=ours)
    merge.arrivals.add(*Match.objects.filter(pk__in=arriving.values("match")).only("pk"))
    Access.objects.filter(pk__in=dropped).delete()
    Access.objects.filter(pk__in=hosts).update(is_host=True)
    Access.objects.filter(pk__in=own).update(member=None)
    accesses.filter(notebook=merge.source_id).update(notebook=merge.target_id)
    publish(notebook_topic(merge.source_id), notebook_topic(merge.target_id))


def _strength(access: Access) -> tuple[bool, bool]:
    return access.role != Role.WATCH, access.is_host
