"""What the expert makes of a finished deal. It is kept apart from the match and its version."""

from django.db import models

from .deal import Deal


class Review(models.Model):
    """A deal's par and review, and the state of the work on them."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True, related_name="review")
    # The tricks that the expert would expect, by seat.
    par = models.JSONField(null=True, blank=True)
    # From `DealReview.as_json`, which names its format.
    summary = models.JSONField(null=True, blank=True)
    # Both are still shown, but are worked out again when the review is next asked for.
    is_outdated = models.BooleanField(default=False, db_default=False)

    class Wanted(models.IntegerChoices):
        """What a reader waits for. The shorter work goes first."""

        PAR = 1
        SUMMARY = 2

    wanted = models.PositiveSmallIntegerField(choices=Wanted, null=True, blank=True)
    # When it was asked for, or last taken a step further: reviews take turns.
    waiting_since = models.DateTimeField(null=True, blank=True)
    # A bit for each seat whose own player is waiting, until its decisions have been judged.
    awaited_seats = models.PositiveSmallIntegerField(default=0, db_default=0)
    # Since when it is to be done once nothing is wanted.
    spare_since = models.DateTimeField(null=True, blank=True)
    # The workers have given it up, until a reader asks to try again.
    failed = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["wanted", "waiting_since"],
                condition=models.Q(wanted__isnull=False),
                name="due_reviews",
            ),
            models.Index(
                fields=["spare_since"],
                condition=models.Q(spare_since__isnull=False),
                name="spare_reviews",
            ),
        ]

    def __str__(self) -> str:
        return f"Review of deal {self.pk}"


class ReviewSlice(models.Model):
    """A part of an unfinished review. Only the `engine` that wrote it can read it."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="review_slices", db_index=False)
    engine = models.CharField(max_length=64)
    index = models.PositiveSmallIntegerField()
    result = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deal", "engine", "index"], name="each_slice_once"),
        ]

    def __str__(self) -> str:
        return f"Slice {self.index} of deal {self.deal_id}"
