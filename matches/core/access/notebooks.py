"""A browser's notebook, made at its first write."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from matches.core.background.cleanup import PeriodicCleanup
from matches.models import Device, Link, Notebook

from .rate_limits import check_rate_limit


def find_notebook(digest: str) -> Notebook | None:
    return Notebook.objects.filter(devices__digest=digest).first()


def open_notebook(digest: str) -> Notebook:
    if notebook := find_notebook(digest):
        return notebook
    try:
        with transaction.atomic():
            return add_device(digest, Notebook.objects.create()).notebook
    except IntegrityError:
        # A double tap: the other request made it first.
        return Notebook.objects.get(devices__digest=digest)


def add_device(digest: str, notebook: Notebook, link: Link | None = None) -> Device:
    """Call inside a transaction, so that exceeding the rate limit undoes the insert."""
    device = notebook.devices.create(digest=digest, link=link, joined_at=timezone.now())
    check_rate_limit("notebooks")
    return device


KEPT_FOR = timedelta(days=30)


def _empty() -> QuerySet[Notebook]:
    """Old notebooks with at most one device, and no other row that refers to them."""
    held = (each for each in Notebook._meta.related_objects if each.related_model is not Device)
    old = Notebook.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    bare = old.filter(**{f"{each.name}__isnull": True for each in held})
    return bare.alias(browsers=Count("devices")).filter(browsers__lte=1)


@transaction.atomic
def _clear(notebook_id: int) -> None:
    locked = Notebook.objects.select_for_update().filter(pk=notebook_id).first()
    if locked and _empty().filter(pk=notebook_id).exists():
        locked.delete()


clear_empty_notebooks = PeriodicCleanup(_empty, _clear)
