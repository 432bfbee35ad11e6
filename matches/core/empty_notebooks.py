"""Clearing away notebooks that hold nothing. Their browser gets a new one at its next write."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from matches.models import Device, Notebook

from .rounds import Round

KEPT_FOR = timedelta(days=30)


def _empty() -> QuerySet[Notebook]:
    """A name, a link or a second device counts as something, and so does any other kind of row."""
    held = (each for each in Notebook._meta.related_objects if each.related_model is not Device)
    old = Notebook.objects.filter(created_at__lt=timezone.now() - KEPT_FOR, own_name="")
    bare = old.filter(**{f"{each.name}__isnull": True for each in held})
    return bare.alias(browsers=Count("devices")).filter(browsers__lte=1)


@transaction.atomic
def _clear(notebook_id: int) -> None:
    locked = Notebook.objects.select_for_update().filter(pk=notebook_id).first()
    if locked and _empty().filter(pk=notebook_id).exists():
        locked.delete()


clear_empty_notebooks = Round(_empty, _clear)
