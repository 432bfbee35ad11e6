"""Saving a confirmed upload. Matches and the notes of their outcomes commit together."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Model, QuerySet
from django.db.models.functions import Length

from matches.core.people import restore_people
from matches.core.storage.deals import bulk_insert
from matches.daily.filed import restore_dailies
from matches.groups.actions.restoring import restore_group
from matches.models import Match, Notebook, Stage, Upload, UploadedCompany, UploadedMatch
from matches.notebook.company import load_news, stored_as, uploaded_company
from matches.notebook.planning import Choice, Group, to_save
from matches.notebook.sheet_details import with_details
from matches.notebook.uploads import unpacked
from matches.practice.filed import restore_seats, review_restored_seats

from .jobs import Steps, Turn, enter, move_on
from .storing import Replacement, Store

Outcome = UploadedMatch.Outcome

# A transaction takes matches until it has one of these, and so lasts some 20 ms.
_MATCHES_AT_ONCE, _ENTRIES_AT_ONCE, _BYTES_AT_ONCE = 25, 300, 64 * 1024
_SEATS_AT_ONCE, _DAYS_AT_ONCE = 50, 20


def save(upload: Upload, turn: Turn) -> Steps:
    assert upload.notebook_id
    store = Store(upload.notebook_id)
    waiting = (to_save(upload) | _bereft(upload)).filter(outcome="")
    adding = [group for group, choice in upload.choices.items() if choice == Choice.ADD]
    for pk in list(waiting.exclude(group__in=adding).values_list("pk", flat=True)):
        _replace(upload, upload.matches.get(pk=pk), store, turn)
        yield
    for batch in _batches(waiting.filter(group__in=adding)):
        _add(upload, list(upload.matches.filter(pk__in=batch)), store, turn)
        yield
    _restore_company(upload, store.notebook_id, turn)
    with turn():
        enter(upload, Stage.DONE)
        # Here, because a replaced match has lost its reviews too.
        review_restored_seats(store.notebook_id)


def _restore_company(upload: Upload, notebook_id: int, turn: Turn) -> None:
    @contextmanager
    def while_ours() -> Iterator[None]:
        with turn():
            move_on(upload)
            yield

    company, news = uploaded_company(upload), load_news(upload)
    if company.own_name:
        with while_ours():
            Notebook.objects.filter(pk=notebook_id, own_name="").update(own_name=company.own_name)
    if not news.changes_something:
        return
    stored = stored_as(upload)
    held = UploadedCompany.objects.filter(upload=upload)
    if news.has_personal:
        for start in range(0, len(company.seats), _SEATS_AT_ONCE):
            with while_ours():
                restore_seats(notebook_id, company.seats[start : start + _SEATS_AT_ONCE], stored)
        for start in range(0, len(company.dailies), _DAYS_AT_ONCE):
            with while_ours():
                restore_dailies(notebook_id, company.dailies[start : start + _DAYS_AT_ONCE], stored)
        with while_ours():
            held.update(is_personal_restored=True)
    if news.changes_people_or_groups:
        with while_ours():
            held.update(is_restored=True)
            restore_people(notebook_id, company.people)
        for group in company.groups:
            restore_group(notebook_id, group, stored, while_ours)


def _bereft(upload: Upload) -> QuerySet[UploadedMatch]:
    """The preview said that the notebook has them, and it no longer does."""
    still_held = Match.objects.held_by(upload.notebook_id).values("pk")
    return upload.matches.exclude(twin_id=None).exclude(twin_id__in=still_held)


def _batches(matches: QuerySet[UploadedMatch]) -> Iterator[list[int]]:
    batch, entries, size = [], 0, 0
    for pk, its_entries, its_size in list(
        matches.values_list("pk", "glance__entries", Length("content"))
    ):
        batch.append(pk)
        entries, size = entries + its_entries, size + its_size
        if len(batch) == _MATCHES_AT_ONCE or entries >= _ENTRIES_AT_ONCE or size >= _BYTES_AT_ONCE:
            yield batch
            batch, entries, size = [], 0, 0
    if batch:
        yield batch


def _add(upload: Upload, batch: Sequence[UploadedMatch], store: Store, turn: Turn) -> None:
    rows: list[Model] = []
    for held in batch:
        copy = unpacked(held)
        if upload.details and held.group == Group.NEW:
            copy = with_details(copy, held.index, upload.details, upload.zone)
        held.outcome, held.saved_as = Outcome.ADDED, store.add_match(rows, copy)
    with turn():
        move_on(upload, done=upload.done + len(batch))
        bulk_insert(rows)
        # As `bulk_update`, at a fraction of its cost.
        UploadedMatch.objects.bulk_create(
            batch,
            update_conflicts=True,
            unique_fields=["pk"],
            update_fields=["outcome", "saved_as"],
        )


def _replace(upload: Upload, held: UploadedMatch, store: Store, turn: Turn) -> None:
    """It is skipped if the notebook's copy has changed or left."""
    assert held.twin_id
    assert held.twin_version is not None
    replacement = Replacement(store, held.twin_id, held.twin_version, unpacked(held))
    with turn():
        move_on(upload, done=upload.done + 1)
        held.outcome = Outcome.SKIPPED
        if upload.choices[held.group] == Choice.REPLACE and replacement.save():
            held.outcome, held.saved_as = Outcome.REPLACED, held.twin_id
        held.save(update_fields=["outcome", "saved_as"])
