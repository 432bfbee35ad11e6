"""Short-lived state for open pages. None of it is part of a match's record."""

from django.db import models

from matches.rules.names import MAX_NAME_LENGTH

from .access import Access
from .match import Match


class Notification(models.Model):
    """Topics that have news, for the other processes. PostgreSQL has NOTIFY instead."""

    topics = models.TextField()

    def __str__(self) -> str:
        return self.topics


class Presence(models.Model):
    """A tab that has a match open."""

    tab = models.CharField(max_length=32, primary_key=True)
    access = models.ForeignKey(Access, models.CASCADE, related_name="presences")
    in_view = models.BooleanField()
    # Renewed while the tab is there, so that a crash leaves nobody present for long.
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.tab


class TableEvent(models.Model):
    """A reaction, or someone's arrival or departure, for the pages that have the table open."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="table_events", db_index=False)
    number = models.PositiveIntegerField()
    # A key of `REACTIONS`, or a `Happening`.
    kind = models.CharField(max_length=16)
    seat = models.PositiveSmallIntegerField()
    # As they were at the time: whom it is about, and who allowed it.
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    by = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    made_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_table_event_per_number"),
        ]

    def __str__(self) -> str:
        return f"{self.name}: {self.kind}"


class Hint(models.Model):
    """The last hint that a seat has asked for."""

    access = models.OneToOneField(Access, models.CASCADE, primary_key=True, related_name="hint")
    # The match's version and the seat's swaps when it asked. It holds for nothing else.
    version = models.PositiveBigIntegerField()
    swaps = models.PositiveSmallIntegerField()
    language = models.CharField(max_length=8)
    asked_at = models.DateTimeField()
    # Blank until a worker has answered. A hint that has failed has only a text.
    move = models.CharField(max_length=32, blank=True)
    text = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["asked_at"], condition=models.Q(move=""), name="due_hints")]

    def __str__(self) -> str:
        return self.move
