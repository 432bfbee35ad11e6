"""Making a group, changing it, bringing matches into it, and deleting it."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F
from django.dispatch import Signal

from matches.core.access.locks import lock_group, lock_matches
from matches.core.access.rate_limits import check_rate_limit
from matches.core.live.notifications import evening_topic, notebook_topic, publish, rounds_topic
from matches.core.people import keep_group_names, set_regulars
from matches.core.storage.writing import RepeatedError, writing
from matches.groups.earlier import addable_matches
from matches.models import Access, Group, Link, Match, Member, Role
from matches.models.match import MatchQuerySet
from matches.rules import HouseRules

MATCHES_AT_ONCE = 200

# Sent in the transaction that gives `notebook_ids` the matches `match_ids`, which they may already
# have as copies from a file. The first notebook is the one that acted.
matches_shared = Signal()


class GroupPlan(NamedTuple):
    name: str
    people: Sequence[str]
    rules: HouseRules
    is_listed: bool = True


@transaction.atomic
def create_group(
    notebook_id: int, group_id: UUID, plan: GroupPlan, origin: UUID | None = None
) -> Member:
    """Returns its host. The id comes from the request, so a double tap raises `RepeatedError`."""
    try:
        group = Group.objects.create(id=group_id, origin=origin)
    except IntegrityError:
        raise RepeatedError from None
    check_rate_limit("matches")
    change_group(group_id, plan)
    group.refresh_from_db()
    return group.members.create(notebook_id=notebook_id, role=Role.KEEP, is_host=True)


@transaction.atomic
def change_group(group_id: UUID, plan: GroupPlan) -> None:
    """Someone who is taken off the list of people keeps their results."""
    group = lock_group(group_id)
    group.name, group.house_rules = plan.name, plan.rules.as_dict()
    group.is_listed = plan.is_listed
    group.save()
    set_regulars(group, plan.people)


@transaction.atomic
def add_earlier_matches(member: Member, match_ids: Sequence[UUID]) -> int:
    """As `add_matches`, and then every member's notebook is checked for duplicates."""
    if brought := add_matches(member, match_ids):
        others = member.group.members.exclude(pk=member.pk).values_list("notebook", flat=True)
        matches_shared.send(Member, notebook_ids=[member.notebook_id, *others], match_ids=match_ids)
    return brought


@transaction.atomic
def add_matches(member: Member, match_ids: Sequence[UUID]) -> int:
    """Returns how many were added. One that was taken out returns to its evening."""
    group = lock_group(member.group_id)
    lock_matches(Match.objects.filter(pk__in=match_ids))
    free = addable_matches(member.notebook_id).filter(pk__in=match_ids)
    returning = free.filter(former_evening__group=group)
    evenings = set(returning.values_list("former_evening", flat=True))
    topics = [topic(pk) for pk in evenings for topic in (evening_topic, rounds_topic)]
    returning.update(evening=F("former_evening"))
    free.filter(evening=None).update(round=None, table_number=None)
    brought = free.update(group=group, former_evening=None)
    # Whoever was watching one of these may now keep it.
    topics += map(notebook_topic, group.members.values_list("notebook", flat=True))
    for topic in topics:
        publish(topic)
    return brought


@transaction.atomic
def take_out(member: Member, match_id: UUID) -> None:
    """The match stays with this member, and with those who have it by their own right."""
    group = lock_group(member.group_id)
    with writing(match_id) as write:
        match = write.match
        if match.group_id != group.pk:
            raise RepeatedError
        if match.evening_id:
            # Its links were shown to the members, and would let them back in.
            Link.objects.filter(match=match).replace()
            match.accesses.exclude(guest=None).delete()
        _give_own_rights(member, Match.objects.filter(pk=match_id), as_host=True)
        match.group, match.evening_id, match.former_evening_id = None, None, match.evening_id


def _give_own_rights(member: Member, matches: MatchQuerySet, *, as_host: bool) -> None:
    """Stores what the group gives the member. `as_host` makes them host where none is."""
    own = Access.objects.filter(notebook=member.notebook_id, match__in=matches)
    own.filter(match__in=matches.kept_by(member.notebook_id), role=Role.WATCH).update(
        role=Role.KEEP, link=None
    )
    missing = matches.with_role(member.notebook_id).exclude(pk__in=own.values("match"))
    Access.objects.bulk_create(
        Access(notebook_id=member.notebook_id, match_id=pk, role=role, results_seen=deals)
        for pk, role, deals in missing.values_list("pk", F("role"), "deals_played")
    )
    if as_host:
        own.exclude(match__accesses__is_host=True).update(is_host=True)


@transaction.atomic
def delete_group(group_id: UUID) -> None:
    """Its matches stay in every member's notebook, and guests go on watching their own."""
    group = lock_group(group_id)
    matches = Match.objects.filter(group=group)
    lock_matches(matches)
    Access.objects.filter(guest__evening__group=group).update(guest=None, role=Role.WATCH)
    for member in group.members.all():
        _give_own_rights(member, matches, as_host=member.is_host)
    for evening in group.evenings.filter(ended_at=None):
        publish(evening_topic(evening.pk), rounds_topic(evening.pk))
    keep_group_names(group, group.members.values_list("notebook", flat=True))
    group.delete()
