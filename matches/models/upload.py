"""An uploaded file, from its arrival until its matches are saved."""

from django.db import models

from matches.records.limits import MAX_ID_LENGTH

from .job import Job, Stage
from .notebook import Notebook


class Upload(Job):
    """A notebook has one at a time."""

    DUE = (Stage.READING, Stage.PLANNING, Stage.SAVING)

    # No cascade: deleting a large one at once would hold other writers up.
    notebook = models.OneToOneField(Notebook, models.SET_NULL, null=True, related_name="upload")
    file_name = models.CharField(max_length=255)
    # In bytes. Of a small workbook, the text in its cells if that is more.
    size = models.PositiveIntegerField(default=0)
    # Why the file was refused, by language.
    refusal = models.JSONField(default=dict)
    # The uploader's, in which a score sheet's dates are meant.
    zone = models.CharField(max_length=64, default="UTC")
    # Of a score sheet: what the preview asks and says about it, and the answers by topic.
    reading = models.JSONField(default=dict)
    answers = models.JSONField(default=dict)
    # The date, the ending and the bots of its new matches, as they were confirmed.
    details = models.JSONField(default=dict)
    # What was confirmed for each group of the preview.
    choices = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.file_name


class UploadChunk(models.Model):
    """The file's bytes are in the database, because machines may share nothing else."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="chunks")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Chunk {self.pk}"


class UploadedCompany(models.Model):
    """The file's judged people and groups: too large for the row that every step rewrites."""

    upload = models.OneToOneField(Upload, models.CASCADE, related_name="company")
    data = models.BinaryField()
    # The notebook lacked some of its people and groups, or of its owner's own data.
    is_restored = models.BooleanField(default=False)
    is_personal_restored = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "uploaded companies"

    def __str__(self) -> str:
        return f"Company of {self.upload_id}"


class UploadedMatch(models.Model):
    """A judged match of the file, what is planned for it, and what became of it."""

    class Outcome(models.TextChoices):
        ADDED = "added"
        REPLACED = "replaced"
        # The notebook's copy changed or left after the preview.
        SKIPPED = "skipped"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="matches", db_index=False)
    index = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    # The file's groups name it by this.
    record_id = models.CharField(max_length=MAX_ID_LENGTH, blank=True)

    group = models.CharField(max_length=12, blank=True)
    # The notebook's copy, as the plan saw it.
    twin_id = models.UUIDField(null=True)
    twin_version = models.PositiveBigIntegerField(null=True)
    differing_deals = models.JSONField(default=list)
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    saved_as = models.UUIDField(null=True)

    # What the preview says of it.
    becomes_sheet = models.BooleanField()
    cut_short = models.BooleanField()
    # The first few of `Record.unfit`, and how many it has.
    unfit = models.JSONField(default=list)
    unfit_count = models.PositiveIntegerField(default=0)
    glance = models.JSONField()
    content = models.BinaryField()

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["upload", "index"], name="one_match_per_index"),
            models.UniqueConstraint(fields=["upload", "digest"], name="a_repeat_is_held_once"),
        ]

    def __str__(self) -> str:
        return f"Match {self.index} of {self.upload_id}"
