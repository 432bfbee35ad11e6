"""Phones joining a group and leaving it."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from matches.core.access.groups import lock_group, matches_of, share_with
from matches.core.background.dispatcher import work_topic
from matches.core.live.notifications import evening_topic, publish
from matches.core.storage.writing import RefusedError
from matches.groups.filing import copies_beside_their_groups
from matches.models import Access, Evening, Group, Link, Member, Merge, Notebook, Role, Stage
from matches.models.access import new_token


@transaction.atomic
def join(group_id: UUID, token: str, notebook: Notebook, name: str) -> None:
    """A keeper's link makes a watcher a keeper; a watcher's link never does the reverse."""
    group = lock_group(group_id)
    role = group.role_for(token)
    if role is None:
        raise RefusedError(_("This link no longer works. Ask for a new one."))
    member, is_new = group.members.get_or_create(notebook=notebook, defaults={"role": role})
    member.role, member.name = Role.KEEP if member.keeps else role, name or member.name
    member.save()
    share_with(member, matches_of(group))
    if is_new and copies_beside_their_groups(notebook.pk):
        # It had the group from a file. A merge's last stage drops the doubles.
        Merge.objects.create(source=Notebook.objects.create(), target=notebook, stage=Stage.WEEDING)
        publish(work_topic("files"))


@transaction.atomic
def replace_link(group_id: UUID, role: Role) -> None:
    _replace(lock_group(group_id), role)


@transaction.atomic
def remove(group_id: UUID, member_id: int | None, *, by_host: bool) -> None:
    """It loses the matches that only the group gave it. The host stays.

    One that is put out has seen links that would let it in again, so those are replaced.
    """
    group = lock_group(group_id)
    member = group.members.filter(pk=member_id or 0, is_host=False).first()
    if member is None:
        return
    if by_host:
        _replace(group, *{Role(member.role), Role.WATCH})
        if evening := group.evenings.order_by("started_at").last():
            _replace_links_of(evening)
    member.delete()


def carry_memberships(old: Notebook, new: Notebook) -> None:
    """For a merge of two notebooks. In a group that both belong to, the stronger place stays."""
    for member in old.memberships.order_by("group"):
        group = lock_group(member.group_id)
        if twin := Member.objects.filter(group=group, notebook=new).first():
            twin.is_host |= member.is_host
            twin.role = Role.KEEP if member.keeps else twin.role
            twin.save()
            Access.objects.filter(member=member).update(member=twin)
            member.delete()
        else:
            member.notebook = new
            member.save()


def _replace_links_of(evening: Evening) -> None:
    evening.token = new_token()
    evening.save(update_fields=["token"])
    for link in Link.objects.filter(match__evening=evening):
        link.token = new_token()
        link.save(update_fields=["token"])
    publish(evening_topic(evening.pk))


def _replace(group: Group, *roles: Role) -> None:
    if Role.KEEP in roles:
        group.keeper_token = new_token()
    if Role.WATCH in roles:
        group.watcher_token = new_token()
    group.save()
