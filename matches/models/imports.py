"""Matches on their way into a notebook. `matches.imports.pipeline` moves them along."""

from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from matches.records.limits import MAX_ID_LENGTH

from .notebook import Notebook


class Import(models.Model):
    """An uploaded file, or a check for duplicates among matches that a notebook has gained."""

    class Kind(models.TextChoices):
        FILE = "file"
        # After a merge of notebooks, joining a group, or matches being added to a group.
        DUPLICATES = "duplicates"

    class Status(models.TextChoices):
        RECEIVING = "receiving"
        READING = "reading"
        COMPARING = "comparing"
        PREVIEW = "preview"
        SAVING = "saving"
        DONE = "done"
        FAILED = "failed"

    # The statuses in which a worker has something to do.
    DUE = (Status.READING, Status.COMPARING, Status.SAVING)

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    # Null once it is closed. Its items are deleted later, a few at a time.
    notebook = models.ForeignKey(Notebook, models.SET_NULL, null=True, related_name="imports")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.FILE)
    status = models.CharField(max_length=12, choices=Status)
    # The progress within the status.
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    # Every change sets it, so it also serves as the version.
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)

    file_name = models.CharField(max_length=255)
    # Whether a request can afford to parse the file.
    is_small = models.BooleanField(default=False)
    # The uploader's time zone, in which a score sheet's dates are meant.
    zone = models.CharField(max_length=64, default="UTC")
    # Why the file was refused, by language.
    error = models.JSONField(default=dict)
    # What the parser found: a score sheet's questions, and the matches that it left out.
    report = models.JSONField(default=dict)
    # The answers to those questions, by topic.
    answers = models.JSONField(default=dict)
    # Confirmed in the preview: a choice for each category, and new matches' date, ending and bots.
    choices = models.JSONField(default=dict)
    details = models.JSONField(default=dict)
    # Whether saving added people or groups, and the owner's seats, answers or daily matches.
    restored_groups = models.BooleanField(default=False)
    restored_personal = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["notebook"], condition=Q(kind="file"), name="one_file_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return self.file_name or self.kind

    @property
    def matches(self) -> "models.QuerySet[ImportItem]":
        return self.items.filter(kind=ImportItem.Kind.MATCH)

    @property
    def is_due(self) -> bool:
        return self.status in self.DUE

    @property
    def percent(self) -> int:
        return min(100, 100 * self.done // self.total) if self.total else 0

    @property
    def topic(self) -> str:
        return f"import:{self.pk}"


class ImportItem(models.Model):
    """The bulky parts of an import, in rows small enough to write without holding others up."""

    class Kind(models.TextChoices):
        # A piece of the file, or the ids of the matches to check. Servers share only the database.
        INPUT = "input"
        # What a notebook's file holds after its matches.
        METADATA = "metadata"
        MATCH = "match"

    class Outcome(models.TextChoices):
        ADDED = "added"
        REPLACED = "replaced"
        # The notebook's copy changed or left after the preview.
        SKIPPED = "skipped"

    job = models.ForeignKey(Import, models.CASCADE, related_name="items", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.MATCH)
    index = models.PositiveIntegerField(default=0)

    # The other fields are a match's. Equal digests mark one that the file holds twice.
    digest = models.CharField(max_length=64, blank=True)
    # The file's groups name it by this.
    record_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True)

    # How it compares with the notebook's copy, and that copy as it was compared.
    category = models.CharField(max_length=12, blank=True)
    existing_id = models.UUIDField(null=True)
    existing_version = models.PositiveBigIntegerField(null=True)
    differing_deals = models.JSONField(default=list)
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    saved_as = models.UUIDField(null=True)

    # What the preview says of it.
    becomes_sheet = models.BooleanField(default=False)
    cut_short = models.BooleanField(default=False)
    # The first few of `Record.unfit`, and how many it has.
    unfit = models.JSONField(default=list)
    unfit_count = models.PositiveIntegerField(default=0)
    summary = models.JSONField(default=dict)

    content = models.BinaryField()

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["job", "kind", "index"], name="one_item_per_index"),
            models.UniqueConstraint(
                fields=["job", "digest"], condition=~Q(digest=""), name="one_item_per_digest"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.index} of {self.job_id}"
