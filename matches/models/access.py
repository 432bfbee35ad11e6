"""Who may do what. An access row grants a right; a link hands one on."""

import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse

from matches.rules.names import MAX_NAME_LENGTH
from matches.rules.seats import SEATS

from .match import Match
from .notebook import Device, Notebook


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


class FormerLink(models.Model):
    """A link that once opened this notebook. It opens nothing, but can say why."""

    class Fate(models.TextChoices):
        REPLACED = "replaced"
        MERGED = "merged"

    token = models.CharField(max_length=32, unique=True)
    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="former_links")
    fate = models.CharField(max_length=8, choices=Fate)
    ended_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Former link {self.pk}"


class Access(models.Model):
    class Unseated(models.TextChoices):
        MOVED = "moved"
        FREED = "freed"

    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="accesses", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="accesses")
    role = models.CharField(max_length=8, choices=Role)
    seat = models.PositiveSmallIntegerField(null=True)
    # Of an uploaded match: the seat that the file says was the notebook's. It gives no right.
    restored_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    # The host made the match, and alone may replace its links.
    is_host = models.BooleanField(default=False)
    link = models.ForeignKey(Link, models.SET_NULL, null=True, related_name="accesses")
    # Set where only a place in a group gives the right, which then ends with it.
    member = models.ForeignKey("Member", models.CASCADE, null=True, related_name="accesses")
    # At a table, a deal's result stays in view until this has caught up with it.
    results_seen = models.PositiveSmallIntegerField(default=0)
    # The position of the first entry whose hand is this player's. A bot plays any before it.
    plays_from = models.PositiveSmallIntegerField(default=0, db_default=0)
    # Why a former player now watches.
    unseated = models.CharField(max_length=8, choices=Unseated, blank=True, db_default="")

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

    @property
    def own_seat(self) -> int | None:
        """Whose decisions reviews and puzzles call "yours". Never use it for a running deal."""
        return self.restored_seat if self.seat is None else self.seat


class SeatClaim(models.Model):
    """A watcher's right to take back the seat that another player let someone else into."""

    access = models.OneToOneField(Access, models.CASCADE, related_name="claim")
    seat = models.PositiveSmallIntegerField()
    # The seat's name at the time. Whoever takes it over later may change it.
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # The position of the entry whose hand the claimant held then, if any.
    hand = models.PositiveSmallIntegerField(null=True)

    class Meta:
        # Of several claims to a seat, the earlier is the stronger.
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class SeatRequest(models.Model):
    """A browser asks for a seat. Its holder may allow that; once their page is gone, any player."""

    class Answer(models.TextChoices):
        ALLOWED = "allowed"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"
        # The seat has changed hands meanwhile.
        DROPPED = "dropped"

    match = models.ForeignKey(Match, models.CASCADE, related_name="seat_requests")
    seat = models.PositiveSmallIntegerField()
    # The seat's own name, or a newcomer's.
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Not its notebook, which a merge may replace.
    device = models.ForeignKey(Device, models.CASCADE, related_name="seat_requests")
    # Shown on both sides, to tell two askers apart.
    code = models.PositiveSmallIntegerField()
    until = models.DateTimeField()
    answer = models.CharField(max_length=12, choices=Answer, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(seat__in=SEATS), name="a_request_is_for_a_seat"),
        ]

    def __str__(self) -> str:
        return f"{self.name} {self.code}"
