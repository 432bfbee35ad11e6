"""What the rate limits count. It is in the database so that all server processes share it."""

from django.db import models


class RateLimitCounter(models.Model):
    """How often one client address has done one kind of thing in the hour up to `ends_at`."""

    # A keyed digest of the kind and the address; the address itself is never stored.
    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.ends_at:%H:%M}"
