"""The two ways to take a job's steps: at once if they are few, or else in a worker."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import transaction

from matches.core.background.dispatcher import work_topic
from matches.core.live.notifications import publish
from matches.models import Job, Stage, Upload
from matches.notebook.sizes import is_light

from . import importing, judging
from .jobs import OvertakenError, Steps, Turn, with_gap

WORK_NAME = "files"
# In seconds.
_SLICE = 4
_TELL_EVERY = 0.3

_STEPS: dict[str, Callable[[Any, Turn], Steps]] = {
    Stage.READING: judging.read,
    Stage.PLANNING: judging.plan,
    Stage.SAVING: importing.save,
}


def set_going(job: Job) -> None:
    """Do the stages that cost a request little, and leave the rest to a worker."""
    with suppress(OvertakenError):
        while job.is_due and is_light(job):
            for _step in _STEPS[job.stage](job, transaction.atomic):
                pass
        if job.is_due:
            publish(work_topic(WORK_NAME))


def work_a_slice(job: Job) -> None:
    """After some seconds of one stage it gives way to any other job. Coming back takes a second."""
    told_at = time.monotonic()
    with suppress(OvertakenError):
        while job.is_due:
            began, deadline = time.monotonic(), None
            for _step in _STEPS[job.stage](job, with_gap):
                now = time.monotonic()
                if now >= told_at + _TELL_EVERY:
                    told_at = now
                    publish(job.topic)
                deadline = deadline or _deadline(began, now)
                if now >= deadline and _others_wait(job):
                    return


def _others_wait(job: Job) -> bool:
    kinds = (Upload.objects.all(),)
    return any(jobs.filter(stage__in=jobs.model.DUE).exclude(pk=job.pk).exists() for jobs in kinds)


def _deadline(began: float, first_step_at: float) -> float:
    """Finding its place again must not take most of every slice."""
    return first_step_at + max(_SLICE, first_step_at - began)
