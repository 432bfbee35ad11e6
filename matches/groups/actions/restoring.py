"""Putting back a group from a file. Doing it again adds nothing, so it can resume anywhere."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from uuid import UUID, uuid4

from django.db.models import Q

from matches.core.access.locks import lock_group
from matches.core.live.notifications import evening_topic, publish
from matches.core.people import restore_people, set_attendees
from matches.core.storage.writing import RefusedError
from matches.groups.filed import FiledEvening, FiledGroup
from matches.groups.filing import missing_from, place_in, redundant_copies
from matches.models import Group, Member
from matches.rules import HouseRules

from .groups import MATCHES_AT_ONCE, GroupPlan, add_matches, create_group, delete_group

_EVENINGS_AT_ONCE = 10


def restore_group(
    notebook_id: int,
    filed: FiledGroup,
    stored: Mapping[str, UUID],
    checkpoint: Callable[[], AbstractContextManager[object]],
) -> tuple[UUID, list[UUID]]:
    """Create the group, or add what it lacks. Returns its id, and the matches that it lacked.

    `checkpoint` opens each transaction. It stops early if the notebook loses the right to write.
    """
    with checkpoint():
        plan = GroupPlan(filed.name, filed.regulars, HouseRules.parse(filed.rules))
        member = place_in(notebook_id, filed.id) or create_group(
            notebook_id, uuid4(), plan, origin=filed.id
        )
    matches, evenings, has_people = missing_from(member, filed, stored)
    with suppress(RefusedError):
        if has_people:
            with checkpoint():
                restore_people(_as_keeper(member), filed.people)
        for start in range(0, len(matches), MATCHES_AT_ONCE):
            with checkpoint():
                _as_keeper(member)
                add_matches(member, matches[start : start + MATCHES_AT_ONCE])
        for start in range(0, len(evenings), _EVENINGS_AT_ONCE):
            with checkpoint():
                group = _as_keeper(member)
                for evening, its_matches in evenings[start : start + _EVENINGS_AT_ONCE]:
                    _restore_evening(group, evening, its_matches)
    return member.group_id, matches


def delete_redundant_copy(notebook_id: int, copy_id: UUID) -> None:
    """Call in a transaction, after its duplicates are gone. Its other matches stay in the notebook.

    A copy with evenings of its own is kept, because their results would be lost.
    """
    with suppress(RefusedError):
        copy = lock_group(copy_id)
        if copy in redundant_copies(notebook_id):
            copy.evenings.filter(matches=None).delete()
            if not copy.evenings.exists():
                delete_group(copy_id)


def _as_keeper(member: Member) -> Group:
    group = lock_group(member.group_id)
    if not any(each.keeps for each in group.members.filter(pk=member.pk)):
        raise RefusedError
    return group


def _restore_evening(group: Group, filed: FiledEvening, match_ids: Sequence[UUID]) -> None:
    """An unfinished one goes on, unless the group has another under way."""
    evening = group.evenings.filter(Q(pk=filed.id) | Q(origin=filed.id)).first()
    if evening is None:
        must_end = not filed.ended_at and group.evenings.filter(ended_at=None).exists()
        evening = group.evenings.create(
            origin=filed.id,
            turns=filed.turns,
            house_rules=filed.rules,
            started_at=filed.started_at,
            ended_at=filed.started_at if must_end else filed.ended_at,
        )
        set_attendees(evening, filed.here)
    else:
        publish(evening_topic(evening.pk))
    group.matches.filter(pk__in=match_ids, evening=None).update(evening=evening)
