"""A match and its three seats."""

from enum import StrEnum
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, Self
from uuid import UUID, uuid4

from django.apps import apps
from django.db import models
from django.db.models import Case, FilteredRelation, Q, Value, When
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from matches.rules import (
    Announcement,
    Contracts,
    HouseRules,
    Kupon,
    Leader,
    Line,
    MustBeat,
    Passes,
    Rotation,
    Standings,
    Targets,
)
from matches.rules.house import ALL, MOST_DEALS, RULE_VALUES
from matches.rules.names import MAX_NAME_LENGTH
from matches.rules.seats import SEATS, by_seat

from .notebook import Notebook

# The columns that hold the house rules, in the order of `RULE_VALUES`.
RULE_COLUMNS = tuple("length" if rule == "deals" else rule for rule in RULE_VALUES)


@lru_cache(maxsize=256)
def rules_from(*columns: Any) -> HouseRules:
    values = (ALL if value is None else value for value in columns)
    return HouseRules.parse(dict(zip(RULE_VALUES, values, strict=True)))


class Role(models.TextChoices):
    KEEP = "keep"
    PLAY = "play"
    WATCH = "watch"


class MatchQuerySet(models.QuerySet["Match"]):
    """Who may do what. A notebook has a match by an `Access`, or as a `Member` of its group."""

    def held_by(self, notebook: Notebook | int | None) -> Self:
        """The matches that the notebook may open."""
        if notebook is None:
            return self.none()
        # With an OR in place of the union, the databases would read every match that they have.
        own = Match.objects.filter(accesses__notebook=notebook).values("pk")
        shared = Match.objects.filter(group__members__notebook=notebook).values("pk")
        return self.filter(pk__in=own.union(shared, all=True))

    def with_role(self, notebook: Notebook | int | None) -> "models.QuerySet[Match, Any]":
        """Annotates the notebook's `role` in each match, null where it has none.

        A group's scorekeepers keep its sheets. Otherwise a group lets its members watch, and takes
        no right of their own away. On many matches, call `held_by` first.
        """
        own = FilteredRelation("accesses", condition=Q(accesses__notebook=notebook or 0))
        member = FilteredRelation(
            "group__members", condition=Q(group__members__notebook=notebook or 0)
        )
        role = Case(
            When(kind=Match.Kind.SHEET, member__role=Role.KEEP, then=Value(Role.KEEP)),
            When(own__role__isnull=False, then="own__role"),
            When(member__role__isnull=False, then=Value(Role.WATCH)),
        )
        return self.alias(own=own, member=member).annotate(role=role)

    def kept_by(self, notebook: Notebook | int | None) -> "models.QuerySet[Match]":
        """The sheets that the notebook may change in every way. An evening's guest may not."""
        in_full = Q(own__guest=None) | Q(member__role=Role.KEEP)
        return self.with_role(notebook).filter(in_full, Q(role=Role.KEEP))


class Match(models.Model):
    class Kind(models.TextChoices):
        SHEET = "sheet", pgettext_lazy("admin", "Score sheet")
        TABLE = "table", pgettext_lazy("admin", "Card table")

    class Status(models.TextChoices):
        SEATING = "seating", pgettext_lazy("admin", "Seating")
        RUNNING = "running", pgettext_lazy("admin", "Running")
        FINISHED = "finished", pgettext_lazy("admin", "Finished")
        ENDED_EARLY = "ended-early", pgettext_lazy("admin", "Ended early")

    class Purpose(models.TextChoices):
        """A match with one is for its single player: it has no links, and no rematch."""

        DAILY = "daily"
        # One deal played again. It is in no list, file or statistic.
        RETRY = "retry"

    class Pace(models.TextChoices):
        """The screens call these "together, now" and "over days"."""

        LIVE = "live"
        CORRESPONDENCE = "correspondence"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    kind = models.CharField(pgettext_lazy("admin", "kind"), max_length=8, choices=Kind)
    status = models.CharField(
        pgettext_lazy("admin", "status"), max_length=12, choices=Status, default=Status.RUNNING
    )
    purpose = models.CharField(max_length=8, choices=Purpose, blank=True, default="", db_default="")
    pace = models.CharField(max_length=16, choices=Pace, default=Pace.LIVE, db_default="live")
    # The seats that have agreed to the other pace, as digits. The first one proposed it.
    pace_votes = models.CharField(max_length=3, blank=True, default="", db_default="")
    pace_proposed_at = models.DateTimeField(null=True, blank=True)

    first_announcer = models.PositiveSmallIntegerField()
    by_lot = models.BooleanField(default=True)
    passes = models.CharField(max_length=12, default=Passes.ONCE.value)
    draw_first = models.BooleanField(default=False)
    must_trump = models.BooleanField(default=False)
    must_beat = models.CharField(max_length=12, default=MustBeat.NEVER.value)
    contracts = models.CharField(max_length=12, default=Contracts.FIVE.value)
    repeat = models.BooleanField(default=False)
    # The rule `deals`, or null for "all".
    length = models.PositiveSmallIntegerField(null=True, blank=True)
    knockout = models.PositiveSmallIntegerField(default=0)
    race_to = models.PositiveSmallIntegerField(default=0)
    targets = models.CharField(max_length=12, default=Targets.EIGHT.value)
    kupon = models.CharField(max_length=12, default=Kupon.OPEN.value)
    announce_on = models.PositiveSmallIntegerField(default=HouseRules().announce_on)
    draw_early = models.BooleanField(default=False)
    leader = models.CharField(max_length=12, default=Leader.ANNOUNCER.value)
    rotation = models.CharField(max_length=12, default=Rotation.NEXT.value)
    clockwise = models.BooleanField(default=False)

    # Raised by every change that another browser could notice, and far ahead by a restore.
    version = models.PositiveBigIntegerField(default=0)
    # Raised instead when people come, go or ask for a seat, which must refuse nobody's move.
    seating_version = models.PositiveIntegerField(default=0, db_default=0)
    table_event_count = models.PositiveIntegerField(default=0, db_default=0)
    # The last sign of life from the person on turn. No other browser is sent it.
    active_at = models.DateTimeField(null=True, blank=True)
    # When the last open request for a seat lapses. It spares every table the query for them.
    asked_until = models.DateTimeField(null=True, blank=True)
    # At a table, the seat on turn in the running deal, and since when its move has been due.
    turn = models.PositiveSmallIntegerField(null=True, blank=True)
    turn_since = models.DateTimeField(null=True, blank=True)
    # The seat on turn is a bot's, and a worker has yet to move for it.
    bot_is_due = models.BooleanField(default=False)
    deals_played = models.PositiveSmallIntegerField(
        pgettext_lazy("admin", "deals played"), default=0
    )
    taken_back = models.BooleanField(default=False)
    hinted = models.BooleanField(default=False, db_default=False)
    # Where the latest claim began: the entry's position, a dot, and the count of its events.
    last_claim = models.CharField(max_length=12, blank=True, default="")
    started_at = models.DateTimeField(pgettext_lazy("admin", "started"), default=timezone.now)
    changed_at = models.DateTimeField(pgettext_lazy("admin", "last change"), default=timezone.now)
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="previous"
    )
    # At a table, the seat that asked for the rematch.
    rematch_by = models.PositiveSmallIntegerField(null=True, blank=True)
    group = models.ForeignKey(
        "Group", models.SET_NULL, null=True, blank=True, related_name="matches"
    )
    evening = models.ForeignKey(
        "Evening", models.SET_NULL, null=True, blank=True, related_name="matches"
    )
    # The evening that it was taken out of, and returns to if it is added to that group again.
    former_evening = models.ForeignKey(
        "Evening", models.SET_NULL, null=True, blank=True, related_name="former_matches"
    )
    # Its place in either of those evenings. Tables count from 1.
    round = models.ForeignKey(
        "Round", models.SET_NULL, null=True, blank=True, related_name="matches", db_index=False
    )
    table_number = models.PositiveSmallIntegerField(null=True, blank=True)
    # For an uploaded match: what identifies it in the file that it came from.
    origin = models.CharField(max_length=80, blank=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name = pgettext_lazy("admin", "match")
        verbose_name_plural = pgettext_lazy("admin", "matches")
        indexes = [models.Index(fields=["version"], condition=Q(bot_is_due=True), name="due_bots")]
        constraints = [
            models.UniqueConstraint(fields=["round", "table_number"], name="one_match_per_table"),
            models.CheckConstraint(
                condition=Q(first_announcer__in=SEATS), name="first_announcer_is_a_seat"
            ),
            models.CheckConstraint(
                condition=Q(deals_played__lte=MOST_DEALS), name="at_most_99_deals"
            ),
            models.CheckConstraint(
                condition=Q(
                    **{
                        f"{rule}__in": [value.value for value in values]
                        for rule, values in RULE_VALUES.items()
                        if isinstance(values[0], StrEnum)
                    }
                ),
                name="house_rules_are_known",
            ),
        ]

    def __str__(self) -> str:
        return ", ".join(self.names)

    def get_absolute_url(self) -> str:
        return reverse(f"{self.kind}:page", args=[self.pk])

    @property
    def rules(self) -> HouseRules:
        return rules_from(*(getattr(self, column) for column in RULE_COLUMNS))

    @rules.setter
    def rules(self, rules: HouseRules) -> None:
        for column, value in zip(RULE_COLUMNS, rules.every_value().values(), strict=True):
            setattr(self, column, None if value == ALL else value)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats.all())

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.ENDED_EARLY)

    @property
    def is_correspondence(self) -> bool:
        return self.pace == self.Pace.CORRESPONDENCE

    @property
    def is_daily(self) -> bool:
        return self.purpose == self.Purpose.DAILY

    @property
    def is_retry(self) -> bool:
        return self.purpose == self.Purpose.RETRY

    @classmethod
    def listed(cls) -> MatchQuerySet:
        """Those that a notebook shows, counts and exports."""
        return cls.objects.exclude(purpose=cls.Purpose.RETRY)

    def load_standings(self) -> Standings:
        """One query, and no cards replayed."""
        return self.load_sheet().standings

    def load_seats(self) -> tuple["Seat", ...]:
        """From the database, even if they have been prefetched."""
        return tuple(sorted(_seats_query(self.pk).all(), key=attrgetter("index")))

    def load_sheet(self) -> "StoredSheet":
        """One query. The versions are the stored ones, which may be ahead of this instance's."""
        rows = sorted(_sheet_query(self.pk).all())
        lines = []
        for start in range(0, len(rows), len(SEATS)):
            tricks = [row[3] for row in rows[start : start + len(SEATS)] if row[3] is not None]
            if announcement := rows[start][2]:
                lines.append(Line(Announcement(announcement), by_seat(tricks) if tricks else None))
        standings = Standings(self.rules, self.first_announcer, tuple(lines))
        versions = rows[0][6:] if rows else (self.version, self.seating_version)
        return StoredSheet(standings, [row[4:6] for row in rows[:: len(SEATS)]], versions)


class StoredSheet(NamedTuple):
    standings: Standings
    # Each entry's `Deal.cards` and `Deal.moves`.
    entries: list[tuple[str, str]]
    # `Match.version` and `Match.seating_version`.
    versions: tuple[int, int]


# Every card runs these two queries three times, and the ORM takes longer to build them than the
# database to answer. So the queries are cached, never their rows, and Python does the sorting.


@lru_cache(maxsize=1024)
def _seats_query(match_id: UUID) -> "models.QuerySet[Seat]":
    return Seat.objects.filter(match=match_id).order_by()


@lru_cache(maxsize=1024)
def _sheet_query(match_id: UUID) -> "models.QuerySet[Any, Any]":
    """A row for each seat in each entry."""
    entries: models.QuerySet[Any] = apps.get_model("matches.Deal").objects.order_by()
    return entries.filter(match=match_id).values_list(
        *("position", "seats__seat", "announcement", "seats__tricks", "cards", "moves"),
        *("match__version", "match__seating_version"),
    )


class Seat(models.Model):
    """A seat without a name is waiting for a friend."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # Set while a bot moves for the seat: its own, or that of a person who is `away`.
    bot_level = models.CharField(max_length=12, blank=True)
    away = models.BooleanField(default=False)
    # The `Cursor` at which a bot began to stand in, until the player's next move.
    away_from = models.CharField(max_length=12, blank=True, default="", db_default="")
    # From when its page counts as gone. Null while one is open, and if none has ever been.
    gone_at = models.DateTimeField(null=True, blank=True)
    # Its player moves by plain forms, and so has no stream to show that they are there.
    without_scripts = models.BooleanField(default=False, db_default=False)

    total = models.SmallIntegerField(default=0)
    # Set once the match has a winner.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    # Set with the place, by `hands_of`. Years of deals are too many rows for a player's page.
    hands = models.TextField(blank=True, default="", db_default="")

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["match", "index"], name="one_seat_per_index"),
            models.CheckConstraint(condition=Q(index__in=SEATS), name="three_seats"),
            models.CheckConstraint(
                condition=Q(away=False) | ~Q(bot_level=""), name="a_bot_covers_an_away_seat"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_bot(self) -> bool:
        return bool(self.bot_level) and not self.away


class IdempotencyKey(models.Model):
    """A write that took effect, so that a repeat of it can be told from a stale one."""

    match = models.ForeignKey(
        Match, models.CASCADE, related_name="idempotency_keys", db_index=False
    )
    key = models.UUIDField()
    version = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "key"], name="a_write_takes_effect_once"),
        ]

    def __str__(self) -> str:
        return str(self.key)
