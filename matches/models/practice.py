"""Practising: a deal played again, and the answers to puzzles."""

from django.db import models
from django.utils import timezone

from .access import Access
from .deal import Deal
from .match import Match


class Retry(models.Model):
    """Where a match whose purpose is `RETRY` branched off, and how the deal went then."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="retry")
    source = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="retries")
    number = models.PositiveSmallIntegerField()
    # The replay's index of the decision.
    moment = models.PositiveSmallIntegerField()
    # The seat's cards as they were dealt.
    hand = models.CharField(max_length=64)
    announcement = models.CharField(max_length=8)
    tricks = models.PositiveSmallIntegerField()
    score = models.SmallIntegerField()

    class Meta:
        verbose_name_plural = "retries"

    def __str__(self) -> str:
        return f"Deal {self.number} of {self.source_id} again"


class PuzzleAnswer(models.Model):
    """The latest, to the puzzle that is made of the deal's move at `index`."""

    access = models.ForeignKey(Access, models.CASCADE, related_name="answers", db_index=False)
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="puzzle_answers")
    index = models.PositiveSmallIntegerField()
    # A move, or four discards.
    choice = models.CharField(max_length=24)
    is_solved = models.BooleanField()
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["access", "deal", "index"], name="one_answer_each"),
        ]

    def __str__(self) -> str:
        return self.choice
