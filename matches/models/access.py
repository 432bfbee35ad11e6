"""Who may do what. An access row grants a right; a link hands one on."""

import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse

from matches.rules.seats import SEATS

from .match import Match
from .notebook import Notebook


class Role(models.TextChoices):
    KEEP = "keep"
    PLAY = "play"
    WATCH = "watch"


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Link(models.Model):
    """Opens a match in a role, or else a whole notebook. Deleting the row revokes it.

    A link to play offers any free seat, or moves the one in `seat` to another browser.
    """

    token = models.CharField(max_length=32, unique=True, default=new_token)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="links")
    role = models.CharField(max_length=8, choices=Role, blank=True)
    seat = models.PositiveSmallIntegerField(null=True)
    notebook = models.OneToOneField(Notebook, models.CASCADE, null=True, related_name="link")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(match__isnull=False, notebook__isnull=True, role__in=Role.values)
                | Q(match__isnull=True, notebook__isnull=False, role=""),
                name="link_opens_one_thing",
            ),
        ]

    def __str__(self) -> str:
        return f"Link {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("links:open" if self.match_id else "notebook:join", args=[self.token])


class Access(models.Model):
    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="accesses", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="accesses")
    role = models.CharField(max_length=8, choices=Role)
    seat = models.PositiveSmallIntegerField(null=True)
    # The host made the match, and alone may replace its links.
    is_host = models.BooleanField(default=False)
    link = models.ForeignKey(Link, models.SET_NULL, null=True, related_name="accesses")
    # At a table, a deal's result stays in view until this has caught up with it.
    results_seen = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "accesses"
        constraints = [
            models.UniqueConstraint(fields=["notebook", "match"], name="one_access_per_match"),
            models.UniqueConstraint(fields=["match", "seat"], name="one_notebook_per_seat"),
            models.CheckConstraint(
                condition=Q(role=Role.PLAY, seat__in=SEATS, seat__isnull=False)
                | Q(role__in=[Role.KEEP, Role.WATCH], seat__isnull=True),
                name="only_players_have_seats",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.role} {self.match_id}"
