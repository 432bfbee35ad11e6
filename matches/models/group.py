"""A group and its members."""

from typing import Any
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from matches.rules import HouseRules
from matches.rules.names import MAX_NAME_LENGTH

from .access import Link
from .match import Role
from .notebook import Notebook

MAX_GROUP_NAME_LENGTH = 40
MOST_REGULARS = 200


class Group(models.Model):
    """Friends who play together."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=MAX_GROUP_NAME_LENGTH)
    # False for the group behind an evening that Keep score started, until someone names it.
    is_listed = models.BooleanField(default=True, db_default=True)
    # Its usual game, as a record states it.
    house_rules = models.JSONField(default=dict)
    # For an uploaded group: its id in the file.
    origin = models.UUIDField(null=True)

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        super().save(**options)
        if not self.links.exists():
            Link.objects.bulk_create(Link(group=self, role=r) for r in (Role.KEEP, Role.WATCH))

    def get_absolute_url(self) -> str:
        return reverse("groups:page", args=[self.pk])

    @property
    def rules(self) -> HouseRules:
        return HouseRules.parse(self.house_rules)

    def link_for(self, role: Role) -> str:
        return self.links.get(role=role).get_absolute_url()


class Member(models.Model):
    """A device's notebook in a group. A group always has at least one host."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=8, choices=Role)
    is_host = models.BooleanField(default=False)
    # What release 1.1 stored as its owner's name. The group is shown `Notebook.own_name` first.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "notebook"], name="one_place_per_group"),
            models.CheckConstraint(
                condition=Q(role=Role.KEEP) | Q(role=Role.WATCH, is_host=False),
                name="members_keep_or_watch",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.role} {self.group_id}"

    @property
    def keeps(self) -> bool:
        return self.role == Role.KEEP
