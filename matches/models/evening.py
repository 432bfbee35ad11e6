"""An evening, its rounds and its guests."""

from typing import Any
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from matches.rules import HouseRules
from matches.rules.names import MAX_NAME_LENGTH
from matches.rules.seats import SEATS

from .access import Link
from .group import Group
from .match import Role
from .notebook import Notebook
from .player import Player

MOST_AT_AN_EVENING = 60
MOST_TABLES = MOST_AT_AN_EVENING // len(SEATS)
MOST_PLANNED_ROUNDS = 20


class Evening(models.Model):
    class Turns(models.TextChoices):
        EVEN = "even"
        BY_STANDING = "standing"
        LAST_GOES_OUT = "last-goes-out"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="evenings")
    # Who is here, or was at its end. An alias stands for its player.
    players = models.ManyToManyField(Player, related_name="evenings")
    # How people are seated.
    turns = models.CharField(max_length=16, choices=Turns, default=Turns.EVEN)
    # How many tables there are. Null for as many as the people fill.
    tables = models.PositiveSmallIntegerField(null=True)
    # Only shown: the organiser ends the evening, sooner or later.
    planned_rounds = models.PositiveSmallIntegerField(null=True)
    # The game of its next round, as a record states it.
    house_rules = models.JSONField(default=dict)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # For an uploaded evening: its id in the file.
    origin = models.UUIDField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["group"], condition=Q(ended_at=None), name="one_evening_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return f"Evening {self.pk}"

    def save(self, **options: Any) -> None:
        super().save(**options)
        if not self.links.exists():
            Link.objects.bulk_create(Link(evening=self, role=r) for r in (Role.KEEP, Role.WATCH))

    def get_absolute_url(self) -> str:
        return reverse("evenings:page", args=[self.pk])

    @property
    def rules(self) -> HouseRules:
        return HouseRules.parse(self.house_rules)

    def link_for(self, role: Role) -> str:
        """The players' address for `KEEP`, and for `WATCH` the one that only shows the evening."""
        return self.links.get(role=role).get_absolute_url()


class Round(models.Model):
    """The matches that an evening plays at the same time, one at each table."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    evening = models.ForeignKey(Evening, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    # Those who were here and had no seat. As on a seat, each name is as it was spelt.
    sitting_out = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["evening", "number"], name="one_round_per_number"),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Guest(models.Model):
    """A notebook that has opened an evening's link for players, and has said who it is."""

    evening = models.ForeignKey(Evening, models.CASCADE, related_name="guests", db_index=False)
    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="guests")
    name = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["evening", "notebook"], name="one_guest_per_notebook"),
        ]

    def __str__(self) -> str:
        return self.name
