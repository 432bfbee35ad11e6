"""There are no accounts: a browser holds a notebook of players and matches."""

from django.db import models

from matches.rules.names import MAX_NAME_LENGTH

# Case folding can make a name up to three times as long.
NAME_KEY_LENGTH = 3 * MAX_NAME_LENGTH


class Notebook(models.Model):
    # The name that its owner last took a seat under.
    own_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Notebook {self.pk}"


class Device(models.Model):
    """A browser. Only a digest of its cookie is kept."""

    digest = models.CharField(max_length=64, unique=True)
    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="devices")
    # The link that brought it to this notebook, so that replacing the link can shut it out.
    link = models.ForeignKey("Link", models.SET_NULL, null=True, related_name="devices")

    def __str__(self) -> str:
        return f"Device {self.pk}"


class Player(models.Model):
    """Someone whom a notebook knows by name."""

    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="players")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=NAME_KEY_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["notebook", "key"], name="one_player_per_name"),
        ]

    def __str__(self) -> str:
        return self.name
