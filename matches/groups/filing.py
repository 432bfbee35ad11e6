"""A group on its way into a file, and what a notebook lacks of one that has come from a file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, F, Q, QuerySet

from matches.core.people import adds_to_people, people_as_json
from matches.models import Evening, Group, Match, Member

from .earlier import addable_matches
from .filed import FiledEvening, FiledGroup


class Missing(NamedTuple):
    matches: list[UUID]
    # Each evening that is missing or lacks matches, with those.
    evenings: list[tuple[FiledEvening, list[UUID]]]
    has_people: bool


def filed_id(each: Group | Evening) -> UUID:
    """It stays the same from file to file."""
    return each.origin or each.pk


def places_of(notebook_id: int | None) -> QuerySet[Member]:
    """A group comes before any copy of it."""
    members = Member.objects.filter(notebook=notebook_id).select_related("group")
    return members.order_by(F("group__origin").asc(nulls_first=True), "pk")


def place_in(notebook_id: int | None, group_id: UUID) -> Member | None:
    """By the id in a file, which finds only a group that the notebook is in already."""
    return places_of(notebook_id).filter(Q(group=group_id) | Q(group__origin=group_id)).first()


def is_in_use(group_id: UUID) -> bool:
    """Whether several notebooks on this server share the group with this id in files."""
    same = Group.objects.filter(Q(pk=group_id) | Q(origin=group_id))
    return same.alias(size=Count("members")).filter(size__gt=1).exists()


def is_private_copy(group: Group) -> bool:
    """Whether it was made from a file, and nobody else has joined it."""
    return group.origin is not None and group.members.count() == 1


def redundant_copies(notebook_id: int) -> list[Group]:
    """The notebook's private copies of groups that it also has in another form."""
    seen, copies = set(), []
    for group in sorted((each.group for each in places_of(notebook_id)), key=is_private_copy):
        if filed_id(group) in seen and is_private_copy(group):
            copies.append(group)
        seen.add(filed_id(group))
    return copies


def file_group(group: Group, references: Mapping[UUID, str]) -> FiledGroup:
    """It names only the matches in `references`, and in their order."""
    evening_of = dict(group.matches.all().values_list("pk", "evening"))
    matches: defaultdict[UUID | None, list[str]] = defaultdict(list)
    here = defaultdict(list)
    for match_id, reference in references.items():
        if match_id in evening_of:
            matches[evening_of[match_id]].append(reference)
    attendees = group.players.exclude(evenings=None)
    for evening, name in attendees.values_list("evenings", "name"):
        here[evening].append(name)
    evenings = [
        FiledEvening(
            filed_id(each),
            each.started_at,
            each.ended_at,
            Evening.Turns(each.turns),
            each.house_rules,
            here[each.pk],
            matches[each.pk],
        )
        for each in group.evenings.all()
    ]
    return FiledGroup(
        filed_id(group),
        group.name,
        group.house_rules,
        [regular.name for regular in group.players.filter(is_regular=True)],
        people_as_json(group),
        matches[None],
        sorted(evenings, key=lambda each: (each.started_at, each.id)),
    )


def missing_from(member: Member, filed: FiledGroup, stored: Mapping[str, UUID]) -> Missing:
    """`stored` has the notebook's match for each reference. One that it lacks is passed over."""

    def among(references: Iterable[str], matches: set[UUID]) -> list[UUID]:
        return [stored[each] for each in references if stored.get(each) in matches]

    group, free = member.group, addable_matches(member.notebook_id)
    sheets = (
        each.filter(kind=Match.Kind.SHEET, evening=None) for each in (free, group.matches.all())
    )
    of_no_evening = {pk for each in sheets for pk in each.values_list("pk", flat=True)}
    known = {filed_id(each) for each in group.evenings.only("group", "origin")}
    evenings = [(each, among(each.matches, of_no_evening)) for each in filed.evenings]
    return Missing(
        among(filed.all_matches, set(free.values_list("pk", flat=True))),
        [(each, its) for each, its in evenings if its or not (each.matches or each.id in known)],
        adds_to_people(group, filed.people),
    )
