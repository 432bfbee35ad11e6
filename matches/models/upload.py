"""An uploaded file between its preview and its confirmation."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from .notebook import Notebook


class Upload(models.Model):
    """A notebook has one at a time. Its matches have been judged already."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    notebook = models.OneToOneField(Notebook, models.CASCADE, related_name="upload")
    file_name = models.CharField(max_length=255)
    content = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Set by the request that is saving it: the matches to clear away should that request die.
    staged_ids = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return self.file_name
