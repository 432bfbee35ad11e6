"""What open pages need to hear of each other. None of it is part of a match."""

from django.db import models

from .access import Access


class Notice(models.Model):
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


class Hint(models.Model):
    """The last hint that a seat has asked for."""

    access = models.OneToOneField(Access, models.CASCADE, primary_key=True, related_name="hint")
    # The match's version and the seat's swaps when it asked. It holds for nothing else.
    version = models.PositiveBigIntegerField()
    swaps = models.PositiveSmallIntegerField()
    language = models.CharField(max_length=8)
    asked_at = models.DateTimeField()
    # Blank until a worker has answered.
    move = models.CharField(max_length=32, blank=True)
    text = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["asked_at"], condition=models.Q(move=""), name="due_hints")]

    def __str__(self) -> str:
        return self.move
