"""The link that opens a notebook on another device, and the merge that follows."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from matches.core.granting import check_still_valid
from matches.core.notebooks import add_device, find_notebook
from matches.core.writing import RefusedError
from matches.models import Access, Link, Match, Notebook, Role
from matches.notebook.comparing import Likeness, compare
from matches.notebook.copies import load_copies, own_origin, started_matches

from .deleting import delete_in_batches
from .roster import players_named


def offer_link(notebook: Notebook) -> Link:
    return Link.objects.get_or_create(notebook=notebook)[0]


@transaction.atomic
def replace_link(notebook: Notebook, digest: str, *, shut_out: bool) -> None:
    """With `shut_out`, the devices that came by it lose the notebook, except the one that asks."""
    _lock(notebook)
    guests = notebook.devices.filter(link__isnull=False)
    if shut_out:
        guests.exclude(digest=digest).delete()
    staying = list(guests.values_list("pk", flat=True))
    Link.objects.filter(notebook=notebook).delete()
    notebook.devices.filter(pk__in=staying).update(link=offer_link(notebook))


def join_notebook(link: Link, notebook: Notebook, digest: str) -> None:
    """Move the device to the link's notebook, along with its own and all who share that."""
    with transaction.atomic():
        _lock(notebook, find_notebook(digest))
        check_still_valid(link)
        old = find_notebook(digest)
        if old is None:
            add_device(digest, notebook, link)
        if old is None or old == notebook:
            return
        _merge_accesses(old, notebook)
        _merge_players(old, notebook)
        old.devices.update(notebook=notebook, link=link)
        Notebook.objects.filter(pk=notebook.pk, own_name="").update(own_name=old.own_name)
        old.delete()
    _drop_uploaded_doubles(notebook)


def _lock(*notebooks: Notebook | None) -> None:
    ids = [notebook.pk for notebook in notebooks if notebook]
    list(Notebook.objects.select_for_update().filter(pk__in=ids).order_by("pk"))


def _merge_accesses(old: Notebook, notebook: Notebook) -> None:
    shared = Match.objects.filter(accesses__notebook=old).filter(accesses__notebook=notebook)
    for match in shared.select_for_update(of=["self"]).order_by("pk"):
        both = match.accesses.filter(notebook__in=[old, notebook])
        weaker, stronger = sorted(both, key=_strength)
        if weaker.role == Role.PLAY and not match.is_over:
            raise RefusedError(
                _(
                    "The two notebooks hold different seats in a match that is not over "
                    "(%(players)s). Finish or leave it, then open this link again."
                )
                % {"players": ", ".join(filter(None, match.names))}
            )
        stronger.is_host |= weaker.is_host
        stronger.save(update_fields=["is_host"])
        weaker.delete()
    old.accesses.update(notebook=notebook)


def _strength(access: Access) -> tuple[bool, bool]:
    return access.role != Role.WATCH, access.is_host


def _merge_players(old: Notebook, notebook: Notebook) -> None:
    players = list(old.players.order_by("pk"))
    successors = players_named(notebook, (player.name for player in players))
    for player in players:
        player.seats.update(player=successors[player.name])


def _drop_uploaded_doubles(notebook: Notebook) -> None:
    """A match that had reached the other device as a file would now be counted twice."""
    by_origin = defaultdict(list)
    for match in started_matches(notebook):
        by_origin[match.origin or own_origin(match.pk)].append(match)
    groups = [group for group in by_origin.values() if len(group) > 1]
    matches = [match for group in groups for match in group]
    copies = dict(zip(matches, load_copies(matches), strict=True))

    doubles = []
    for group in groups:
        for upload in [match for match in group if match.origin]:
            others = (copies[other] for other in group if other != upload)
            if any(compare(copies[upload], other) is Likeness.SAME for other in others):
                group.remove(upload)
                doubles.append(upload.pk)
    unshared = Match.objects.annotate(holders=Count("accesses")).filter(holders=1)
    delete_in_batches(unshared, doubles)
