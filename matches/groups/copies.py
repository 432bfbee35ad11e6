"""A group that was restored from a file is a copy. Both go by the original's id in files."""

from uuid import UUID

from django.db.models import Count, F, Q, QuerySet

from matches.models import Evening, Group, Member


def original_id(each: Group | Evening) -> UUID:
    """The id of the original, which stays the same from file to file."""
    return each.origin or each.pk


def memberships_of(notebook_id: int | None) -> QuerySet[Member]:
    """The notebook's memberships, those of original groups before those of copies."""
    members = Member.objects.filter(notebook=notebook_id).select_related("group")
    return members.order_by(F("group__origin").asc(nulls_first=True), "pk")


def find_membership(notebook_id: int | None, group_id: UUID) -> Member | None:
    """The notebook's membership of the group with this id in files, or of a copy of it."""
    return memberships_of(notebook_id).filter(Q(group=group_id) | Q(group__origin=group_id)).first()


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
    for group in sorted((each.group for each in memberships_of(notebook_id)), key=is_private_copy):
        if original_id(group) in seen and is_private_copy(group):
            copies.append(group)
        seen.add(original_id(group))
    return copies
