"""The players of a notebook or of a group, with their other spellings."""

from django.db import models
from django.db.models import F, Q

from matches.rules.names import MAX_NAME_LENGTH


class Player(models.Model):
    """A name that a notebook or a group has stored something about.

    A former or merged name is a row whose `alias_of` is the player. Aliases do not chain.
    A merge only sets that column, so separating gives each name its evenings back.

    A seat has no key to a player. Several notebooks may hold its match, and each decides for
    itself who the seat's name is: see `matches.core.people.People`.
    """

    notebook = models.ForeignKey(
        "Notebook", models.CASCADE, null=True, related_name="players", db_index=False
    )
    group = models.ForeignKey(
        "Group", models.CASCADE, null=True, related_name="players", db_index=False
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    alias_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="aliases")
    # Renamed, merged, separated or marked as "me". A file cannot overrule that.
    is_edited = models.BooleanField(default=False)
    is_me = models.BooleanField(default=False)
    # One of a group's people, as opposed to a guest at an evening.
    is_regular = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(notebook__isnull=False, group=None, is_regular=False)
                | Q(group__isnull=False, notebook=None, is_me=False),
                name="player_of_a_notebook_or_a_group",
            ),
            models.CheckConstraint(
                condition=Q(alias_of=None)
                | (Q(is_edited=True, is_me=False) & ~Q(alias_of=F("pk"))),
                name="alias_is_only_a_spelling",
            ),
            models.UniqueConstraint(fields=["notebook", "name"], name="one_name_per_notebook"),
            models.UniqueConstraint(fields=["group", "name"], name="one_name_per_group"),
            models.UniqueConstraint(
                fields=["notebook"], condition=Q(is_me=True), name="one_me_per_notebook"
            ),
        ]

    def __str__(self) -> str:
        return self.name
