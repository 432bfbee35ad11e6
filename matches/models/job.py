"""Long work on a whole notebook, and how far it has come."""

from enum import StrEnum
from typing import ClassVar
from uuid import uuid4

from django.db import models
from django.utils import timezone


class Stage(StrEnum):
    # An upload's.
    RECEIVING = "receiving"
    READING = "reading"
    REFUSED = "refused"
    PLANNING = "planning"
    PREVIEW = "preview"
    SAVING = "saving"
    # Any job's. One that is closed only waits to be cleared away.
    DONE = "done"
    FAILED = "failed"
    CLOSED = "closed"


class Job(models.Model):
    """Each of its transactions moves `stage` or `done` on, so it can resume after any of them."""

    # The stages in which a worker has something to do.
    DUE: ClassVar[tuple[Stage, ...]]

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    stage = models.CharField(max_length=12)
    # Within the stage.
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    touched_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        abstract = True

    @property
    def is_due(self) -> bool:
        return self.stage in self.DUE

    @property
    def percent(self) -> int:
        return min(100, 100 * self.done // self.total) if self.total else 0

    @property
    def topic(self) -> str:
        return f"job:{self.pk}"
