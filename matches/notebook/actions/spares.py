"""Answering which of two copies of a match is wanted, after a merge."""

from django.db import transaction
from django.db.models import Model

from matches.core.storage.deals import bulk_insert
from matches.core.storage.writing import RepeatedError, StaleError
from matches.models import Match, SpareCopy
from matches.notebook.planning import Choice
from matches.notebook.uploads import unpacked

from .storing import Replacement, Store


@transaction.atomic
def settle_spare(spare: SpareCopy, choice: Choice, version: int | None) -> None:
    """`version` is that of the listed copy which the sender was shown."""
    if not SpareCopy.objects.filter(pk=spare.pk).delete()[0]:
        raise RepeatedError
    store, copy = Store(spare.notebook_id), unpacked(spare)
    if choice is Choice.ADD:
        rows: list[Model] = []
        store.add_match(rows, copy)
        bulk_insert(rows)
        return
    twin = Match.objects.held_by(spare.notebook_id).filter(pk__in=[spare.twin_id]).first()
    if version != (twin and twin.version):
        raise StaleError
    if choice is Choice.REPLACE and not (
        twin and Replacement(store, twin.pk, twin.version, copy).save()
    ):
        raise StaleError
