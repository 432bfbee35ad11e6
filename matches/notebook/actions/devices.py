"""Replacing the notebook's link, and removing devices along with the links that they have seen.

Call these under the notebook's lock.
"""

from django.db.models import Exists, OuterRef, Q

from matches.core.access.locks import lock_groups, lock_matches
from matches.groups.actions.members import replace_links_seen_in
from matches.models import Device, Group, Link, Match, Notebook, Role

from .joining import get_or_create_link, revoke_link


def replace_link(notebook: Notebook, digest: str, *, remove_others: bool) -> None:
    others = notebook.devices.exclude(digest=digest)
    if remove_others and others.exists():
        _replace_links_seen(notebook)
        others.delete()
    _replace_own_link(notebook)


def remove_device(notebook: Notebook, digest: str, device_id: int | None) -> bool:
    """Returns whether that was one of the notebook's other devices."""
    others = Device.objects.filter(notebook=notebook).exclude(digest=digest)
    if device_id is None or not others.filter(pk=device_id).exists():
        return False
    _replace_links_seen(notebook)
    _replace_own_link(notebook)
    others.filter(pk=device_id).delete()
    return True


def _replace_own_link(notebook: Notebook) -> None:
    revoke_link(notebook, Link.Reason.REPLACED)
    get_or_create_link(notebook)


def _replace_links_seen(notebook: Notebook) -> None:
    """All that the notebook's pages show, whoever hosts them. Those who came by them stay."""
    lock_groups(Group.objects.filter(members__notebook=notebook))
    lock_matches(Match.objects.held_by(notebook))
    for member in notebook.memberships.select_related("group"):
        replace_links_seen_in(member.group, as_keeper=member.keeps)
    # An evening's guest is shown no links.
    links = Link.objects.filter(match__in=notebook.accesses.filter(guest=None).values("match"))
    own = notebook.accesses.filter(match=OuterRef("match"))
    links.filter(Exists(own.filter(seat=OuterRef("seat")))).delete()
    # A watcher may have come by a table's invitation, or may once have had a seat.
    has_seen = own.filter(Q(role=OuterRef("role")) | Q(link=OuterRef("pk")) | ~Q(unseated=""))
    links.filter(Q(role=Role.WATCH) | Exists(has_seen), seat=None).replace()
