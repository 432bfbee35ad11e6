"""A large notebook's file, made once for all who download it."""

from django.db import models

from .job import Job, Stage
from .notebook import Notebook


class Export(Job):
    DUE = (Stage.WAITING, Stage.LISTING, Stage.WRITING)

    # No cascade: deleting a large one at once would hold other writers up.
    notebook = models.ForeignKey(Notebook, models.SET_NULL, null=True, related_name="exports")
    # The notebook's when the waiting ended.
    state = models.CharField(max_length=80, blank=True)
    # Of what has been written, before compression.
    size = models.PositiveBigIntegerField(default=0)
    crc = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["notebook"],
                condition=models.Q(stage=Stage.WAITING.value),
                name="one_export_waits",
            ),
        ]

    def __str__(self) -> str:
        return f"Export {self.pk}"


class ExportPart(models.Model):
    export = models.ForeignKey(Export, models.CASCADE, related_name="parts", db_index=False)
    index = models.PositiveIntegerField()
    match_ids = models.JSONField()
    # Deflate blocks that need no other part, and leave the stream open. Empty until written.
    data = models.BinaryField(default=b"")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["export", "index"], name="one_part_per_index"),
        ]

    def __str__(self) -> str:
        return f"Part {self.index} of {self.export_id}"
