"""An import writes in short transactions, each of which records how far it has come."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.db import connection, transaction
from django.utils import timezone

from matches.core.access.locks import lock_notebooks
from matches.core.live.notifications import publish
from matches.models import Import

# In seconds. While it has waited under 128 ms, SQLite's busy handler sleeps at most 25 ms.
_GAP_MARGIN, _USUAL_GAP, _LONGEST_GAP = 0.002, 0.027, 0.1


class InterruptedImportError(Exception):
    """This run must stop. The import was closed, is further on, or has to let another go first."""


@contextmanager
def checkpoint(job: Import, **changes: Any) -> Iterator[None]:
    """A transaction that saves `changes` to the import together with the body's writes.

    Raises `InterruptedImportError` if the import has changed since it was loaded.
    """
    before = job.status, job.percent
    with short_transaction():
        lock_notebooks(job.notebook_id)
        changes["updated_at"] = timezone.now()
        if not Import.objects.filter(pk=job.pk, updated_at=job.updated_at).update(**changes):
            raise InterruptedImportError
        for name, value in changes.items():
            setattr(job, name, value)
        yield
        if before != (job.status, job.percent):
            publish(job.topic)


def set_status(job: Import, status: Import.Status, total: int = 0, **changes: Any) -> None:
    with checkpoint(job, status=status, done=0, total=total, **changes):
        pass


@contextmanager
def short_transaction() -> Iterator[None]:
    """A transaction after which no import writes until other writers have had their turn.

    SQLite keeps no queue: a writer that finds it busy sleeps and tries again, and would never get
    in between transactions that follow closely. The lock file says when the gap ends, so an import
    can spend the gap on preparing its next rows.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    with (settings.DATA_DIR / "imports.lock").open("a+") as file:
        locks.lock(file, locks.LOCK_EX)
        file.seek(0)
        time.sleep(min(max(0, float(file.read() or 0) - time.time()), _LONGEST_GAP))
        with transaction.atomic():
            began = time.time()
            yield
        held = time.time() - began
        gap = min(held + _GAP_MARGIN, max(_USUAL_GAP, held / 2), _LONGEST_GAP)
        file.truncate(0)
        file.write(str(time.time() + gap))
