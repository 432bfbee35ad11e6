"""Devices joining a group, leaving it, and becoming its hosts.

All but `join` expect the caller to hold the group's lock, as `require_member` does on a POST.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from matches.core.access.links import check_still_valid
from matches.core.access.locks import lock_group, lock_matches
from matches.core.live.notifications import evening_topic, notebook_topic, publish, rounds_topic
from matches.core.people import adopt_name, keep_group_names
from matches.core.storage.writing import RefusedError
from matches.groups.copies import is_private_copy, memberships_of, original_id
from matches.models import Access, Group, Guest, Link, Member, Notebook, Role

from .groups import matches_shared


@transaction.atomic
def join(link: Link, notebook: Notebook, name: str) -> None:
    """A keeper's link makes a watcher a keeper; a watcher's link never does the reverse."""
    assert link.group_id is not None
    group = lock_group(link.group_id)
    check_still_valid(link)
    member, is_new = group.members.get_or_create(notebook=notebook, defaults={"role": link.role})
    member.role = Role.KEEP if member.keeps else link.role
    member.save()
    adopt_name(notebook.pk, name)
    publish(notebook_topic(notebook.pk))
    if is_new:
        _check_not_in_another_copy(member, group)
        match_ids = list(group.matches.values_list("pk", flat=True))
        matches_shared.send(Member, notebook_ids=[notebook.pk], match_ids=match_ids)


def _check_not_in_another_copy(member: Member, group: Group) -> None:
    """A file makes a second copy of a group. Only a private one gives way by itself."""
    for other in memberships_of(member.notebook_id).exclude(pk=member.pk):
        if original_id(other.group) == original_id(group) and not is_private_copy(other.group):
            raise RefusedError(
                _(
                    "You are in “%(group)s” already, and this link leads to another copy of it. "
                    "Send your group’s link to whoever invited you, or leave that group first."
                )
                % {"group": other.group.name}
            )


def leave(member: Member) -> None:
    _check_not_last_host(member)
    lock_matches(member.group.matches.filter(accesses__notebook=member.notebook_id))
    _end_membership(member)


def remove(host: Member, member_id: int | None) -> bool:
    """Removes another member, and replaces the links that it may have seen.

    Returns False if it is not a member. It may have left a moment ago with the links in hand, so
    they are replaced all the same.
    """
    group = host.group
    member = group.members.exclude(pk=host.pk).filter(pk=member_id or 0).first()
    lock_matches(group.matches.all())
    replace_links_seen_in(group, as_keeper=member is None or member.keeps)
    if member is None:
        return False
    as_guest = Guest.objects.filter(notebook=member.notebook_id, evening__group=group)
    Link.objects.filter(evening__in=as_guest.values("evening")).replace()
    as_guest.delete()
    # It may also have opened the link of an evening's match, before it joined or as a watcher.
    guest = Access.objects.filter(notebook=member.notebook_id, is_host=False, link__isnull=False)
    guest = guest.filter(match__evening__group=group)
    Link.objects.filter(pk__in=guest.values("link")).replace()
    guest.delete()
    _end_membership(member)
    return True


def _end_membership(member: Member) -> None:
    """A seat that a file has restored in one of the group's matches is no right to keep it."""
    own = Access.objects.filter(notebook=member.notebook_id, match__group=member.group_id)
    only_watched = own.filter(role=Role.WATCH, is_host=False, link=None, unseated="")
    only_watched.filter(ends_with_membership=True).delete()
    keep_group_names(member.group, [member.notebook_id])
    member.delete()


def replace_links_seen_in(group: Group, *, as_keeper: bool) -> None:
    """Those of the group, its evenings and its matches. Call with the matches locked."""
    links = Link.objects.filter(seat=None)
    if not as_keeper:
        links = links.filter(role=Role.WATCH)
    links.filter(group=group).replace()
    links.filter(evening__group=group).replace()
    links.filter(match__group=group).replace()
    # Pages that follow the latest evening by its link look again, and end.
    if evening := group.evenings.order_by("started_at").last():
        publish(evening_topic(evening.pk), rounds_topic(evening.pk))


def make_host(host: Member, member_id: int | None) -> None:
    """The role is shared: `host` keeps it until they step down."""
    others = host.group.members.filter(pk=member_id or 0)
    if not others.update(is_host=True, role=Role.KEEP):
        raise RefusedError(_("That device is no longer in the group."))
    publish(notebook_topic(others.get().notebook_id))


def step_down(member: Member) -> None:
    _check_not_last_host(member)
    member.is_host = False
    member.save(update_fields=["is_host"])


def _check_not_last_host(member: Member) -> None:
    if not member.group.members.filter(is_host=True).exclude(pk=member.pk).exists():
        raise RefusedError(_("A group needs a host. First make another device a host."))
