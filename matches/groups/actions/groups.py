"""Making a group, changing it, bringing matches into it, and deleting it."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError, transaction

from matches.core.access.groups import add_to_group, lock_group
from matches.core.access.rate_limits import check_rate_limit
from matches.core.live.notifications import evening_topic, publish
from matches.core.people import people_as_json, restore_people
from matches.core.storage.writing import RepeatedError, writing
from matches.groups.earlier import free_to_bring
from matches.models import Access, Group, Member, Notebook, Regular, Role
from matches.rules import HouseRules
from matches.rules.names import same_name

MATCHES_AT_ONCE = 200


class GroupPlan(NamedTuple):
    name: str
    people: Sequence[str]
    rules: HouseRules


@transaction.atomic
def found_group(
    notebook_id: int, group_id: UUID, plan: GroupPlan, origin: UUID | None = None
) -> Member:
    """Returns its host. The id comes from the request, so a double tap raises `RepeatedError`."""
    try:
        group = Group.objects.create(id=group_id, notebook=Notebook.objects.create(), origin=origin)
    except IntegrityError:
        raise RepeatedError from None
    check_rate_limit("matches")
    change_group(group_id, plan)
    group.refresh_from_db()
    return group.members.create(notebook_id=notebook_id, role=Role.KEEP, is_host=True)


@transaction.atomic
def change_group(group_id: UUID, plan: GroupPlan) -> None:
    """Whoever is left out keeps their results."""
    group = lock_group(group_id)
    group.name, group.house_rules = plan.name, plan.rules.as_dict()
    group.save()
    group.regulars.all().delete()
    Regular.objects.bulk_create(Regular(group=group, name=name) for name in plan.people)


def bring_matches(member: Member, match_ids: Sequence[UUID]) -> int:
    """A few at a time, which lets others write in between. Returns how many were free to come."""
    brought = 0
    for start in range(0, len(match_ids), MATCHES_AT_ONCE):
        with transaction.atomic():
            group = lock_group(member.group_id)
            batch = free_to_bring(member.notebook_id).filter(
                pk__in=match_ids[start : start + MATCHES_AT_ONCE]
            )
            free = list(batch.select_for_update().order_by("pk").values_list("pk", flat=True))
            add_to_group(group, free)
            brought += len(free)
    return brought


@transaction.atomic
def take_out(member: Member, match_id: UUID) -> None:
    """It stays with this member, and with those who had it by themselves."""
    group = lock_group(member.group_id)
    with writing(match_id) as write:
        accesses = write.match.accesses
        if not accesses.filter(notebook=group.notebook_id).delete()[0]:
            raise RepeatedError
        own = accesses.filter(notebook=member.notebook_id)
        own.update(member=None)
        accesses.exclude(member=None).delete()
        if not accesses.filter(is_host=True).exists():
            own.update(is_host=True)
        write.match.evening_id = None


def teach_spellings(member: Member) -> None:
    """The matches that a member brings may name the regulars as only their notebook knows."""
    regulars = member.group.regulars.values_list("name", flat=True)
    known = (
        person | {"me": False}
        for person in people_as_json(member.notebook_id)
        if any(same_name(person["name"], name) for name in regulars)
    )
    restore_people(member.group.notebook_id, list(known))


@transaction.atomic
def delete_group(group_id: UUID) -> None:
    """Its matches stay in every member's notebook."""
    group = lock_group(group_id)
    Access.objects.filter(member__group=group).update(member=None)
    for evening in group.evenings.filter(ended_at=None):
        publish(evening_topic(evening.pk))
    group.notebook.delete()
