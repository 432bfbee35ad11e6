"""Replacing the notebook's link, and shutting out devices along with the links that they saw."""

import secrets

from django.db import transaction
from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import MD5, Concat
from django.utils.translation import gettext as _

from matches.core.storage.writing import RefusedError
from matches.models import Access, Device, Evening, FormerLink, Group, Link, Notebook

from .joining import lock_notebooks, offer_link, retire_link


@transaction.atomic
def replace_link(notebook: Notebook, digest: str, *, shut_out_others: bool) -> None:
    _lock_for(notebook, digest)
    if shut_out_others:
        notebook.devices.exclude(digest=digest).delete()
        _end_other_links(notebook, hosted_too=True)
    _renew_link(notebook)


@transaction.atomic
def shut_out(notebook: Notebook, digest: str, device_id: int | None, *, hosted_too: bool) -> bool:
    """Whether that was one of its other devices. The link always goes, as each can see it."""
    _lock_for(notebook, digest)
    others = Device.objects.filter(notebook=notebook).exclude(digest=digest)
    if device_id is None or not others.filter(pk=device_id).delete()[0]:
        return False
    _renew_link(notebook)
    _end_other_links(notebook, hosted_too=hosted_too)
    return True


def _lock_for(notebook: Notebook, digest: str) -> None:
    """Of two devices that shut each other out at once, the first stays."""
    lock_notebooks(notebook)
    if not notebook.devices.filter(digest=digest).exists():
        raise RefusedError(_("This device no longer has that notebook, so nothing was changed."))


def _renew_link(notebook: Notebook) -> None:
    guests = list(notebook.devices.exclude(link=None).values_list("pk", flat=True))
    retire_link(notebook, FormerLink.Fate.REPLACED)
    notebook.devices.filter(pk__in=guests).update(link=offer_link(notebook))


def _end_other_links(notebook: Notebook, *, hosted_too: bool) -> None:
    """Those that move its seats, and perhaps those of what it hosts. Who came by them stays."""
    # The matches of a merge may still be on their way.
    notebooks = [notebook.pk, *notebook.merges.values_list("source", flat=True)]
    held = Access.objects.filter(notebook__in=notebooks)
    seat_moves = Link.objects.filter(match__in=held.values("match"), seat__isnull=False)
    seat_moves.filter(Exists(held.filter(match=OuterRef("match"), seat=OuterRef("seat")))).delete()
    if not hosted_too:
        return
    hosted = Link.objects.filter(match__in=held.filter(is_host=True).values("match"), seat=None)
    hosted.update(token=_fresh("token"))
    groups = Group.objects.filter(members__notebook=notebook, members__is_host=True)
    groups.update(keeper_token=_fresh("keeper_token"), watcher_token=_fresh("watcher_token"))
    Evening.objects.filter(group__in=groups).update(token=_fresh("token"))


def _fresh(token: str) -> MD5:
    """New tokens for thousands of rows in one query. Both databases have this hash built in."""
    return MD5(Concat(Value(secrets.token_hex(32)), token))
