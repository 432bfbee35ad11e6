"""A notebook's own right to a match, and the secret links that hand rights on."""

import secrets
from typing import Self
from uuid import UUID

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Value
from django.db.models.functions import MD5, Concat
from django.urls import reverse

from matches.rules.names import MAX_NAME_LENGTH
from matches.rules.seats import SEATS

from .match import Match, Role, Seat
from .notebook import Device, Notebook


def new_token() -> str:
    return secrets.token_urlsafe(16)


class LinkQuerySet(models.QuerySet["Link"]):
    def replace(self) -> int:
        """Gives each link a new token. The row stays, and with it the list of who came by it."""
        # One statement for thousands of rows. Both databases have this hash built in.
        return self.update(token=MD5(Concat(Value(secrets.token_hex(32)), "token")))


class LiveLinkManager(models.Manager["Link"]):
    def get_queryset(self) -> LinkQuerySet:
        return LinkQuerySet(self.model, using=self._db).filter(revoked_at=None)


def _opens_only(target: str) -> Q:
    targets = ("match", "group", "evening", "notebook")
    return Q(**{f"{each}__isnull": each != target for each in targets})


class Link(models.Model):
    """A secret address that opens a match, a group or an evening in a role, or a whole notebook.

    A link to play offers any free seat, or moves the one in `seat` to another browser.
    An evening's link to keep score makes its reader a `Guest`.
    """

    class Reason(models.TextChoices):
        REPLACED = "replaced"
        MERGED = "merged"

    token = models.CharField(max_length=32, unique=True, default=new_token)
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="links")
    group = models.ForeignKey("Group", models.CASCADE, null=True, related_name="links")
    evening = models.ForeignKey("Evening", models.CASCADE, null=True, related_name="links")
    notebook = models.ForeignKey(Notebook, models.CASCADE, null=True, related_name="links")
    role = models.CharField(max_length=8, choices=Role, blank=True)
    seat = models.PositiveSmallIntegerField(null=True)
    # A revoked link opens nothing. It is kept so that its page can say when and why.
    revoked_at = models.DateTimeField(null=True)
    reason = models.CharField(max_length=8, choices=Reason, blank=True, default="")

    objects = LiveLinkManager.from_queryset(LinkQuerySet)()
    with_revoked = LinkQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=_opens_only("match") & Q(role__in=Role.values)
                | _opens_only("group") & Q(role__in=[Role.KEEP, Role.WATCH])
                | _opens_only("evening") & Q(role__in=[Role.KEEP, Role.WATCH])
                | _opens_only("notebook") & Q(role=""),
                name="link_opens_one_thing",
            ),
            models.UniqueConstraint(
                fields=["notebook"], condition=Q(revoked_at=None), name="one_link_per_notebook"
            ),
        ]

    def __str__(self) -> str:
        return f"Link {self.pk}"

    def get_absolute_url(self) -> str:
        if self.match_id:
            route = "links:open"
        elif self.group_id:
            route = "groups:join"
        else:
            route = "evenings:follow" if self.evening_id else "notebook:join"
        return reverse(route, args=[self.token])


_CURRENT_SEAT = Q(seat__isnull=False, is_archived=False)


class AccessQuerySet(models.QuerySet["Access"]):
    def current(self) -> Self:
        """Seats that are not archived. The others' rows are not read."""
        return self.filter(_CURRENT_SEAT)

    def with_friends(self) -> Self:
        """Seats at tables that have another seat for a person."""
        people = Seat.objects.filter(Q(bot_level="") | Q(away=True), match=OuterRef("match"))
        return self.filter(Exists(people.exclude(index=OuterRef("seat"))), seat__isnull=False)

    def awaited(self) -> Self:
        """The seats whose move friends are waiting for, the longest wait first."""
        in_person = Seat.objects.filter(
            match=OuterRef("match"), index=OuterRef("seat"), bot_level=""
        )
        on_turn = Q(match__status=Match.Status.RUNNING, match__turn=F("seat"))
        seats = self.current().with_friends().filter(on_turn, Exists(in_person))
        return seats.order_by("match__turn_since")


class Access(models.Model):
    """A notebook's own right to a match. What a group gives its members is not stored."""

    class Unseated(models.TextChoices):
        MOVED = "moved"
        FREED = "freed"

    notebook = models.ForeignKey(Notebook, models.CASCADE, related_name="accesses", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="accesses")
    role = models.CharField(max_length=8, choices=Role)
    seat = models.PositiveSmallIntegerField(null=True)
    # Of an uploaded match: the seat that the file says was the notebook's. It gives no right.
    restored_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    # The row was made only to hold that seat, in a match that the notebook has through a group.
    ends_with_membership = models.BooleanField(default=False, db_default=False)
    # The host made the match, and alone may replace its links.
    is_host = models.BooleanField(default=False)
    link = models.ForeignKey(Link, models.SET_NULL, null=True, related_name="accesses")
    # Set if the right is only that of an evening's guest. They keep score for one round.
    guest = models.ForeignKey(
        "Guest", models.CASCADE, null=True, blank=True, related_name="accesses"
    )
    # At a table, how many deals' results the player has dismissed.
    results_seen = models.PositiveSmallIntegerField(default=0)
    # The position of the first entry whose hand is this player's. A bot plays any before it.
    plays_from = models.PositiveSmallIntegerField(default=0, db_default=0)
    # Why a former player now watches.
    unseated = models.CharField(max_length=8, choices=Unseated, blank=True, db_default="")
    # The table is over, and a player by correspondence has seen its end. It keeps finished
    # matches out of the index `current_seats`.
    is_archived = models.BooleanField(default=False, db_default=False)

    objects = AccessQuerySet.as_manager()

    # True if `of` has raised the role to what the match's group gives. Never save such an instance.
    via_group = False

    class Meta:
        verbose_name_plural = "accesses"
        indexes = [
            models.Index(fields=["notebook", "seat"], condition=_CURRENT_SEAT, name="current_seats")
        ]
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

    @classmethod
    def of(cls, notebook_id: int, match_id: UUID) -> "Access | None":
        """All that the notebook may do in the match, by its own right and by the group's."""
        matches = Match.objects.with_role(notebook_id).annotate(own_id=F("own__pk"))
        match = matches.filter(pk=match_id).annotate(group_role=F("member__role")).first()
        if match is None or match.role is None:
            return None
        own = cls.objects.filter(pk=match.own_id).first() if match.own_id else None
        # Until a row is saved, a database default is an expression, which counts as true.
        access = own or cls(notebook_id=notebook_id, results_seen=match.deals_played, unseated="")
        access.match, access.via_group, access.role = match, access.role != match.role, match.role
        # An evening's match is the group's own, so any of its scorekeepers may replace its links.
        access.is_host |= match.evening_id is not None and match.group_role == Role.KEEP
        return access

    @property
    def is_guest(self) -> bool:
        """An evening's guest may enter and correct deals, but not share or rename the sheet."""
        return self.guest_id is not None and not self.is_host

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
