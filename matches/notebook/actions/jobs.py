"""Writing much without holding anyone up: short transactions, each of which moves a job on."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.db import connection, transaction
from django.utils import timezone

from matches.core.live.notifications import publish
from matches.models import Job, Stage

# Opens one of a job's transactions.
Turn = Callable[[], AbstractContextManager[object]]
# Does a job's present stage, and yields wherever it could be left for later.
Steps = Iterator[None]

# In seconds.
_SPARE_GAP, _LONGEST_GAP = 0.002, 0.1


class OvertakenError(Exception):
    """The job was closed, or somebody else has taken it further."""


@contextmanager
def with_gap() -> Iterator[None]:
    """A transaction, after which no job writes until those who waited for it have had a turn.

    SQLite keeps no queue. A writer that finds it busy naps, each time for about as long as it has
    waited, and would never get in between transactions that follow closely. The file says
    when the gap ends, so a job can spend it on getting its next rows ready.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    with (settings.DATA_DIR / "jobs.lock").open("a+") as file:
        locks.lock(file, locks.LOCK_EX)
        file.seek(0)
        time.sleep(min(max(0, float(file.read() or 0) - time.time()), _LONGEST_GAP))
        with transaction.atomic():
            began = time.time()
            yield
        held = time.time() - began
        file.truncate(0)
        file.write(str(time.time() + min(held + _SPARE_GAP, _LONGEST_GAP)))


def move_on(job: Job, **changes: Any) -> None:
    """First in its transaction, which it undoes unless the job stands where it was last seen."""
    changes["touched_at"] = timezone.now()
    unmoved = type(job)._default_manager.filter(pk=job.pk, stage=job.stage, done=job.done)
    if not unmoved.update(**changes):
        raise OvertakenError
    for name, value in changes.items():
        setattr(job, name, value)


def enter(job: Job, stage: Stage, total: int = 0, **changes: Any) -> None:
    move_on(job, stage=stage, done=0, total=total, **changes)
    publish(job.topic)
