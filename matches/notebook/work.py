"""Large uploads, downloads and merges. They are one kind of work, so that they take turns."""

from uuid import UUID

from django.db import OperationalError
from django.db.models import F

from matches.core.lanes import FILES
from matches.core.notices import tell
from matches.core.work import Work
from matches.models import Export, Job, Merge, Stage, Upload

from .actions.running import WORK_NAME, work_a_slice

MOST_FAILURES = 3

Key = tuple[type[Job], UUID]


def _due() -> list[Key]:
    """Whichever has waited longest goes first."""
    # While one export of a notebook is written, the next gathers all who ask meanwhile.
    writing = Export.objects.filter(
        stage__in=[Stage.LISTING, Stage.WRITING], notebook__isnull=False
    )
    exports = Export.objects.exclude(stage=Stage.WAITING, notebook__in=writing.values("notebook"))
    waiting = [
        (touched_at, (jobs.model, pk))
        for jobs in (Upload.objects.all(), exports, Merge.objects.all())
        for touched_at, pk in jobs.filter(stage__in=jobs.model.DUE).values_list("touched_at", "pk")
    ]
    return [key for _touched_at, key in sorted(waiting, key=lambda each: each[0])]


def _step(key: Key) -> None:
    model, pk = key
    row = model._default_manager.filter(pk=pk, stage__in=model.DUE)
    if job := row.first():
        try:
            FILES.run(work_a_slice, job)
        except OperationalError:
            raise  # The database is busy, full or away, which is not the job's fault.
        except Exception:
            # A merge never gives up: that would strand matches.
            if model is not Merge:
                row.update(failures=F("failures") + 1)
                row.filter(failures__gte=MOST_FAILURES).update(stage=Stage.FAILED)
                tell(job.topic)
            raise


FILE_WORK = Work(WORK_NAME, FILES, _due, _step)
