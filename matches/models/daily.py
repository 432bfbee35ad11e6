"""The daily match, and who has played it."""

from django.db import models

from matches.bots.fixed_match import FixedMatch

from .access import new_token
from .match import Match
from .notebook import Notebook


class Daily(models.Model):
    """Made when the first person starts it, or restores an attempt at it."""

    day = models.DateField(primary_key=True)
    # It gives every card away, and never leaves the server.
    secret = models.CharField(max_length=32, default=new_token)
    # Null until a worker has played it.
    experts_total = models.SmallIntegerField(null=True, blank=True)
    # The workers have given that up, until the next person starts the match.
    expert_failed = models.BooleanField(default=False, db_default=False)

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return self.day.isoformat()

    @property
    def fixed_match(self) -> FixedMatch:
        return FixedMatch(self.secret)


class DailyAttempt(models.Model):
    """It outlasts its match, so that deleting that gives no second try."""

    daily = models.ForeignKey(Daily, models.CASCADE, related_name="attempts", db_index=False)
    # Null if a merge has brought it together with an earlier attempt of that day.
    notebook = models.ForeignKey(Notebook, models.CASCADE, null=True, related_name="daily_attempts")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="daily_attempt")
    # Null until the last deal is over.
    total = models.SmallIntegerField(null=True, blank=True)
    # It came from a file, perhaps of a server with other cards, and counts for nobody else.
    is_restored = models.BooleanField(default=False, db_default=False)
    restored_experts_total = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["daily", "notebook"], name="one_attempt_a_day"),
        ]

    def __str__(self) -> str:
        return f"{self.daily_id}: {self.total}"

    @property
    def experts_total(self) -> int | None:
        return self.restored_experts_total if self.is_restored else self.daily.experts_total
