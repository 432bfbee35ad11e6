"""Row locks, and the order in which every transaction takes them:

1. notebooks, 2. groups, 3. matches; several of one kind at once, by primary key.

Any other row is written under the lock of what it belongs to: a device under its notebook's, a
member, an evening or a guest under its group's, and an access or a match's link under its
match's. A step may be left out, but never taken late. SQLite has one write lock, which every
transaction takes first, so there only the checks have any effect.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from matches.core.storage.writing import RefusedError
from matches.models import Group, Match, Notebook

from .notebooks import find_notebook


def lock_notebooks(*notebooks: Notebook | int | None) -> None:
    ids = [each.pk if isinstance(each, Notebook) else each for each in notebooks if each]
    _lock(Notebook.objects.filter(pk__in=ids))


@contextmanager
def locked_notebook(digest: str, *others: Notebook) -> Iterator[Notebook | None]:
    """A transaction that has locked the device's notebook, if it has one, and `others`."""
    while True:
        with transaction.atomic():
            own = find_notebook(digest)
            lock_notebooks(own, *others)
            # During the wait, a merge may have moved the device to another notebook.
            if not connection.features.has_select_for_update or own == find_notebook(digest):
                yield own
                return


def lock_groups(groups: QuerySet[Group]) -> None:
    _lock(groups)


def lock_group(group_id: UUID) -> Group:
    """Returns the group as it is under the lock. Raises `RefusedError` if it has been deleted."""
    if group := Group.objects.select_for_update(no_key=True).filter(pk=group_id).first():
        return group
    raise RefusedError(_("This group has been deleted."))


def lock_matches(matches: QuerySet[Match]) -> None:
    _lock(matches)


def _lock(rows: QuerySet[Any]) -> None:
    # Without `no_key`, the check of any foreign key to these rows would wait too, out of order.
    if connection.features.has_select_for_update:
        list(rows.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk"))
