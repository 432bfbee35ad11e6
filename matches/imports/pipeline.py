"""An import from start to end: receive, read, compare, preview, save, and clear away.

`run_import` does whatever is due. A request calls it for as long as the work is small, and a worker
for the rest. After a crash it goes on from the last checkpoint.
"""

import hashlib
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar
from uuid import UUID

from django.core.files.base import File
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.access.locks import lock_notebooks
from matches.core.background.dispatcher import Work, work_topic
from matches.core.background.workers import FILES
from matches.core.live.notifications import publish
from matches.core.storage.deals import bulk_insert
from matches.core.storage.writing import RefusedError
from matches.models import Deal, Import, ImportItem, Match, Notebook
from matches.practice.serialization import review_restored_seats
from matches.records import RecordError
from matches.records.files import open_file
from matches.records.notebook import MatchReader
from matches.records.sheet_games import Topic
from matches.rules import HouseRules

from . import duplicates, metadata
from .checkpoints import InterruptedImportError, checkpoint, set_status, short_transaction
from .copies import MatchCopy, MatchSummary, oldest_first
from .matching import (
    DEALS_THAT_PROVE,
    Category,
    Choice,
    Outline,
    load_outlines,
    name_keys,
    pair_up,
)
from .parsing import ParsedFile, in_every_language, parse, with_answer, with_left_out
from .saving import Replacement, new_match_rows, with_details

T = TypeVar("T")
Status, ItemKind, Outcome = Import.Status, ImportItem.Kind, ImportItem.Outcome

# How long a file's preview or result stays open.
LIFETIME = timedelta(hours=1)
UNFIT_SHOWN = 20

# What a request may do by itself, in some tens of milliseconds.
SMALL_NOTEBOOK_MATCHES, FEW_TO_COMPARE, FEW_TO_SAVE = 40, 10, 4
_ENTRIES_PER_MATCH = HouseRules().most_deals + 5
# What one transaction takes.
_ITEMS_AT_ONCE, _ENTRIES_AT_ONCE, _BYTES_AT_ONCE = 50, 200, 512 * 1024
# Seconds after which a worker lets another import go first. Starting again costs about one.
_TIME_SLICE = 4


# What a person does


def start_import(notebook: Notebook, file: "File[bytes]", parsed: ParsedFile | None) -> Import:
    """Replace the notebook's last file by this one. Only a small file comes `parsed`."""
    with transaction.atomic():
        close_import(notebook)
        job = notebook.imports.create(
            status=Status.RECEIVING,
            file_name=file.name or "",
            is_small=parsed is not None,
            zone=timezone.get_current_timezone_name(),
        )
    file.seek(0)
    with suppress(InterruptedImportError):
        for index, piece in enumerate(iter(partial(file.read, _BYTES_AT_ONCE), b"")):
            with checkpoint(job):
                job.items.create(kind=ItemKind.INPUT, index=index, content=piece)
        set_status(job, Status.READING)
        if parsed:
            _store_matches(job, parsed)
        run_import(job, in_request=True)
    return job


def answer_question(job: Import, topic: Topic, answer: str) -> None:
    """Read the score sheet again, with this answer."""
    with suppress(InterruptedImportError):
        with transaction.atomic():
            set_status(job, Status.READING, answers=with_answer(job.answers, topic, answer))
            job.matches.delete()
        run_import(job, in_request=True)


def confirm_import(
    job: Import,
    choices: Mapping[str, Choice],
    details: Mapping[str, Any],
    *,
    skip_personal: bool = False,
) -> None:
    """Save the file with a choice for each category. A second tap changes nothing."""
    job.choices = dict(choices)
    total = _chosen(job).count()
    with suppress(InterruptedImportError):
        with transaction.atomic():
            set_status(job, Status.SAVING, total, choices=job.choices, details=details)
            if skip_personal:
                metadata.discard_personal(job)
        run_import(job, in_request=True)


@transaction.atomic
def close_import(notebook: Notebook) -> None:
    """Close the notebook's file. Raises `RefusedError` while it is being saved."""
    lock_notebooks(notebook)
    if job := notebook.imports.filter(kind=Import.Kind.FILE).first():
        if job.status == Status.SAVING:
            raise RefusedError(
                _("“%(file)s” is still being saved. Try again when that is done.")
                % {"file": job.file_name}
            )
        Import.objects.filter(pk=job.pk).update(notebook=None, updated_at=timezone.now())
        publish(job.topic)


def open_imports(notebook: Notebook | None) -> QuerySet[Import]:
    """The notebook's file, unless it has expired or has not fully arrived."""
    files = Import.objects.filter(kind=Import.Kind.FILE, notebook__in=[notebook])
    return files.exclude(_expired()).exclude(status=Status.RECEIVING)


def check_for_duplicates(
    notebook_ids: Sequence[int], match_ids: Collection[UUID], **_signal: object
) -> None:
    """Call in the transaction that gives these notebooks the matches. The first is the sender's."""
    for notebook_id in notebook_ids:
        if job := duplicates.queue_check(notebook_id, match_ids):
            if notebook_id == notebook_ids[0]:
                transaction.on_commit(partial(run_import, job, in_request=True), robust=True)
            else:
                publish(work_topic(IMPORTS.name))


def retry_failed_checks(notebook: Notebook) -> None:
    failed = notebook.imports.filter(kind=Import.Kind.DUPLICATES, status=Status.FAILED)
    if failed.update(status=Status.COMPARING, updated_at=timezone.now()):
        publish(work_topic(IMPORTS.name))


# The steps


def run_import(job: Import, *, in_request: bool = False) -> None:
    """Take the import as far as it goes without a person. A request leaves big steps to workers."""
    with suppress(InterruptedImportError):
        while job.is_due:
            if in_request and not _is_quick(job):
                publish(work_topic(IMPORTS.name))
                return
            if job.kind == Import.Kind.DUPLICATES:
                duplicates.remove_duplicates(job)
            elif job.status == Status.READING:
                _read(job)
            elif job.status == Status.COMPARING:
                _compare(job)
            else:
                _save(job)


def _read(job: Import) -> None:
    pieces = job.items.filter(kind=ItemKind.INPUT).values_list("content", flat=True)
    try:
        opened = open_file(b"".join(pieces.iterator(1)), job.answers.get(Topic.ENCODING, ""))
        _store_matches(job, parse(opened, job.answers, job.zone))
    except RecordError as error:
        set_status(job, Status.FAILED, error=in_every_language(error))


def _store_matches(job: Import, parsed: ParsedFile) -> None:
    """A match that the file holds twice is stored once. A notebook's faulty one is left out."""
    total = len(parsed.readers)
    for done, items, faults in _sharing_the_worker(job, _read_in_batches(job, parsed.readers)):
        with checkpoint(job, done=done, total=total, report=with_left_out(job.report, faults)):
            ImportItem.objects.bulk_create(items, ignore_conflicts=True)
    if not parsed.report and job.report.get("left_out_count") == total:
        set_status(job, Status.FAILED, error=job.report["left_out"][0])
        return
    report = parsed.report or job.report
    with checkpoint(job, status=Status.COMPARING, done=0, total=total, report=report):
        metadata.store(job, parsed.metadata)


def _read_in_batches(
    job: Import, readers: Sequence[MatchReader]
) -> Iterator[tuple[int, list[ImportItem], list[RecordError]]]:
    """Yields how many matches have been read so far, with the batch's items and faults."""
    items: list[ImportItem] = []
    faults: list[RecordError] = []
    for index in range(job.done, len(readers)):
        try:
            items.append(_item(job, index, MatchCopy.of(readers[index]())))
        except RecordError as error:
            if error.match is None:
                raise
            faults.append(error)
        size = sum(len(each.content) for each in items)
        is_full = len(items) + len(faults) == _ITEMS_AT_ONCE or size >= _BYTES_AT_ONCE
        if is_full or index == len(readers) - 1:
            yield index + 1, items, faults
            items, faults = [], []


def _item(job: Import, index: int, copy: MatchCopy) -> ImportItem:
    content = copy.pack()
    # Two short matches may be equal by chance, so they get no digest and are both kept.
    is_distinctive = copy.has_id or copy.standings.deals_played >= DEALS_THAT_PROVE
    return ImportItem(
        job=job,
        index=index,
        digest=hashlib.sha256(content).hexdigest() if is_distinctive else "",
        record_id=copy.sheet.id or "",
        becomes_sheet=(copy.has_cards or copy.cut_short) and copy.kind == Match.Kind.SHEET,
        cut_short=copy.cut_short,
        unfit=copy.sheet.unfit[:UNFIT_SHOWN],
        unfit_count=len(copy.sheet.unfit),
        summary=MatchSummary.of_copy(copy).as_json() | {"entries": len(copy.lines)},
        content=content,
    )


def _compare(job: Import) -> None:
    """Give each item its category, and the notebook's copy if there is one."""
    pairings = {}
    if ours := load_outlines(job.notebook_id, oldest_first(job.notebook_id)):
        who = name_keys(job.notebook_id)
        contents = job.matches.values_list("index", "content").iterator(_ITEMS_AT_ONCE)
        theirs = {index: Outline.of(MatchCopy.unpack(content), who) for index, content in contents}
        pairings = pair_up(theirs, ours)
    changeable = set(Match.objects.kept_by(job.notebook_id).values_list("pk", flat=True))
    indexes = job.matches.values_list("index", flat=True)
    while batch := list(indexes.filter(index__gte=job.done)[:_ITEMS_AT_ONCE]):
        with checkpoint(job, done=batch[-1] + 1):
            job.matches.filter(index__in=batch).update(category=Category.NEW)
            for index in pairings.keys() & batch:
                existing, likeness, deals, is_closest = pairings[index]
                may_replace = is_closest and existing.pk in changeable
                job.matches.filter(index=index).update(
                    category=Category.of(likeness, may_replace=may_replace),
                    existing_id=existing.pk,
                    existing_version=existing.version,
                    differing_deals=deals,
                )
    set_status(job, Status.PREVIEW)


def _save(job: Import) -> None:
    """Each match commits together with its item's outcome, so none is saved twice."""
    assert job.notebook_id
    # The preview said that the notebook has these, and it no longer does.
    held = Match.objects.held_by(job.notebook_id).values("pk")
    gone = job.matches.exclude(existing_id=None).exclude(existing_id__in=held)
    waiting = (_chosen(job) | gone).filter(outcome="")
    adding = [category for category, choice in job.choices.items() if choice == Choice.ADD]
    replacing = list(waiting.exclude(category__in=adding).values_list("pk", flat=True))
    for pk in _sharing_the_worker(job, replacing):
        _replace(job, job.items.get(pk=pk))
    for batch in _sharing_the_worker(job, _batches(waiting.filter(category__in=adding))):
        _add(job, list(job.items.filter(pk__in=batch)))
    shared = metadata.restore(job)
    with checkpoint(job, status=Status.DONE):
        # Here, because a replaced match has lost its reviews too.
        review_restored_seats(job.notebook_id)
        for notebook_id, match_ids in shared.items():
            if duplicates.queue_check(notebook_id, match_ids):
                publish(work_topic(IMPORTS.name))


def _chosen(job: Import) -> QuerySet[ImportItem]:
    saved = [category for category, choice in job.choices.items() if choice != Choice.KEEP]
    return job.matches.filter(category__in=saved)


def _replace(job: Import, item: ImportItem) -> None:
    """The item is skipped if the notebook's copy has changed or left."""
    assert job.notebook_id
    assert item.existing_id
    replacement = Replacement(job.notebook_id, item.existing_id, MatchCopy.unpack(item.content))
    with checkpoint(job, done=job.done + 1):
        item.outcome = Outcome.SKIPPED
        if job.choices[item.category] == Choice.REPLACE and replacement.save(item.existing_version):
            item.outcome, item.saved_as = Outcome.REPLACED, item.existing_id
        item.save(update_fields=["outcome", "saved_as"])


def _add(job: Import, items: Sequence[ImportItem]) -> None:
    assert job.notebook_id
    rows: list[Model] = []
    for item in items:
        copy = MatchCopy.unpack(item.content)
        if job.details and item.category == Category.NEW:
            copy = with_details(copy, item.index, job.details, job.zone)
        its_rows = new_match_rows(job.notebook_id, copy)
        item.outcome, item.saved_as = Outcome.ADDED, its_rows[0].pk
        rows += its_rows
    with checkpoint(job, done=job.done + len(items)):
        bulk_insert(rows)
        # The same as `bulk_update`, at a fraction of its cost.
        ImportItem.objects.bulk_create(
            items,
            update_conflicts=True,
            unique_fields=["pk"],
            update_fields=["outcome", "saved_as"],
        )


def _batches(items: QuerySet[ImportItem]) -> Iterator[list[int]]:
    """Yields the items' ids, as many at a time as one transaction should take."""
    batch, entries, size = [], 0, 0
    for pk, its_entries, its_size in list(
        items.values_list("pk", "summary__entries", Length("content"))
    ):
        batch.append(pk)
        entries, size = entries + (its_entries or 0), size + its_size
        if len(batch) == _ITEMS_AT_ONCE or entries >= _ENTRIES_AT_ONCE or size >= _BYTES_AT_ONCE:
            yield batch
            batch, entries, size = [], 0, 0
    if batch:
        yield batch


# Who runs them


def _is_quick(job: Import) -> bool:
    """Whether a request can afford the import's next step."""
    held = Match.objects.held_by(job.notebook_id)
    if job.kind == Import.Kind.DUPLICATES:
        return _at_most(held.exclude(origin=""), FEW_TO_COMPARE) and _is_small_notebook(held)
    if not job.is_small:
        return False
    if job.status == Status.COMPARING:
        return job.total <= FEW_TO_COMPARE and _is_small_notebook(held)
    if job.status == Status.SAVING:
        rest, entries = metadata.load(job), _chosen(job).values_list("summary__entries", flat=True)
        return (
            not rest.groups
            and max(job.total, len(rest.seats), len(rest.dailies)) <= FEW_TO_SAVE
            and sum(entries) <= FEW_TO_SAVE * _ENTRIES_PER_MATCH
        )
    return True


def _is_small_notebook(matches: QuerySet[Match]) -> bool:
    return _at_most(matches, SMALL_NOTEBOOK_MATCHES) and _at_most(
        Deal.objects.filter(match__in=matches), SMALL_NOTEBOOK_MATCHES * _ENTRIES_PER_MATCH
    )


def _at_most(rows: QuerySet[Any], count: int) -> bool:
    return not rows.order_by()[count:].exists()


def _sharing_the_worker(job: Import, batches: Iterable[T]) -> Iterator[T]:
    """Yields the batches, but stops the run when its time is up and another import waits."""
    deadline = time.monotonic() + _TIME_SLICE
    for batch in batches:
        yield batch
        if time.monotonic() >= deadline and _due().exclude(pk=job.pk).exists():
            raise InterruptedImportError


def _due() -> QuerySet[Import]:
    """The one that has waited longest comes first."""
    return (
        Import.objects.filter(status__in=Import.DUE).exclude(notebook=None).order_by("updated_at")
    )


def _due_ids() -> list[UUID]:
    return list(_due().values_list("pk", flat=True))


def _step(job_id: UUID) -> None:
    if job := _due().filter(pk=job_id).first():
        FILES.run(run_import, job)


def _give_up(job_id: UUID) -> None:
    if job := _due().filter(pk=job_id).first():
        with suppress(InterruptedImportError):
            set_status(job, Status.FAILED)


IMPORTS = Work("imports", FILES, _due_ids, _step, _give_up)


# Clearing away


def clear_old_imports() -> None:
    """Delete the imports that are closed or expired, and the files that were read for good."""
    expired = Import.objects.filter(_expired(), kind=Import.Kind.FILE).exclude(notebook=None)
    # An UPDATE takes the write lock even if it finds nothing.
    if expired.exists():
        expired.update(notebook=None, updated_at=timezone.now())
    inputs = ImportItem.objects.filter(kind=ItemKind.INPUT, job__kind=Import.Kind.FILE)
    unread = Q(job__status__in=[Status.RECEIVING, Status.READING])
    # A score sheet is read again after each answer in its preview.
    asking = Q(job__status__in=[Status.COMPARING, Status.PREVIEW], job__report__has_key="question")
    _delete(inputs.exclude(unread | asking))
    for job in Import.objects.filter(notebook=None):
        _delete(job.items.all())
        with short_transaction():
            job.delete()


def _expired() -> Q:
    return Q(updated_at__lte=timezone.now() - LIFETIME) & ~Q(status__in=Import.DUE)


def _delete(items: QuerySet[ImportItem]) -> None:
    for batch in _batches(items):
        with short_transaction():
            ImportItem.objects.filter(pk__in=batch).delete()
