"""Large uploads."""

from uuid import UUID

from matches.core.background.dispatcher import Work
from matches.core.background.workers import FILES
from matches.core.live.notifications import publish
from matches.models import Job, Stage, Upload

from .actions.running import WORK_NAME, work_a_slice

Key = tuple[type[Job], UUID]


def _due() -> list[Key]:
    """Whichever has waited longest goes first."""
    waiting = [
        (touched_at, (jobs.model, pk))
        for jobs in (Upload.objects.all(),)
        for touched_at, pk in jobs.filter(stage__in=jobs.model.DUE).values_list("touched_at", "pk")
    ]
    return [key for _touched_at, key in sorted(waiting, key=lambda each: each[0])]


def _step(key: Key) -> None:
    model, pk = key
    if job := model._default_manager.filter(pk=pk, stage__in=model.DUE).first():
        FILES.run(work_a_slice, job)


def _give_up(key: Key) -> None:
    model, pk = key
    row = model._default_manager.filter(pk=pk, stage__in=model.DUE)
    if job := row.first():
        row.update(stage=Stage.FAILED)
        publish(job.topic)


FILE_WORK = Work(WORK_NAME, FILES, _due, _step, _give_up)
