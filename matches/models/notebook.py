"""There are no accounts: a browser holds a notebook of players and matches."""

from django.db import models

from matches.wording.names import default_names

MAX_DEVICE_NAME_LENGTH = 40
MAX_USER_AGENT_LENGTH = 300


class Notebook(models.Model):
    class LinkOffer(models.TextChoices):
        OPEN = "open"
        SAVED = "saved"
        DECLINED = "declined"

    created_at = models.DateTimeField(auto_now_add=True)
    # The answer to the offer to save its link. A link that merely exists may be saved nowhere.
    link_offer = models.CharField(
        max_length=8, choices=LinkOffer, default=LinkOffer.OPEN, db_default=LinkOffer.OPEN
    )

    # The levels and house rules that its owner last chose for a match against bots.
    bot_choice = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Notebook {self.pk}"

    @property
    def own_name(self) -> str:
        """The name of the player who is marked as "me". Blank until its owner gives one."""
        me = self.players.filter(is_me=True).exclude(name__in=default_names()).first()
        return me.name if me else ""


class Device(models.Model):
    """A browser. Only a digest of its cookie is kept."""

    digest = models.CharField(max_length=64, unique=True)
    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="devices")
    # Set if it came by the notebook's link, and so did not start the notebook.
    link = models.ForeignKey("Link", models.SET_NULL, null=True, related_name="devices")
    # What tells it from the notebook's others. Release 1.0 stored none of this.
    name = models.CharField(max_length=MAX_DEVICE_NAME_LENGTH, blank=True, db_default="")
    user_agent = models.CharField(max_length=MAX_USER_AGENT_LENGTH, blank=True, db_default="")
    joined_at = models.DateTimeField(null=True)
    wrote_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Device {self.pk}"
