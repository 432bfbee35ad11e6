"""The events that devices have yet to be told of, and their words.

Nothing is queued. Each event is read from the stored match or evening just before it is sent, so
a tap does no extra work, a restart loses nothing, and what is no longer true is not sent.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.evenings.state import EveningState, load_evening
from matches.models import Access, Evening, Guest, Match, PushState
from matches.wording.friends import Happening, describe_happening

# A page in view says so every ten seconds. A stream that is open proves nothing: that of a
# locked phone may linger for minutes.
LOOKING_LASTS = timedelta(seconds=15)
# Time for whoever has started a table or a round to arrive on its page.
START_DELAY = timedelta(seconds=5)
# An older event is not sent, and a service keeps a message for as long while its device is off.
LIFETIME = timedelta(days=3)
# The same for a round. A service keeps a live table's message for no longer, either.
SHORT_LIFETIME = timedelta(hours=1)

_SUBSCRIPTION = "notebook__devices__push_subscription"


class Message(NamedTuple):
    title: str
    body: str
    url: str
    lifetime: timedelta


class SeatEvent(NamedTuple):
    """The table has just started, the seat's turn has come, or both."""

    subscription_id: int
    endpoint: str
    topic: UUID
    seat: int
    # Each is null unless it is news.
    started_at: datetime | None
    turn_since: datetime | None

    @property
    def happened_at(self) -> datetime:
        return max(filter(None, (self.started_at, self.turn_since)))

    def message(self) -> Message | None:
        """It is made of names and the deal's number alone, so it can give no card away."""
        match = Match.objects.filter(pk=self.topic).prefetch_related("seats").first()
        if match is None:
            return None
        headlines = [self._start_headline(match)] if self.started_at else []
        if self.turn_since:
            headlines.append(_("Your turn"))
        if not any(headlines):
            return None
        title, *details = filter(None, headlines)
        if match.status == Match.Status.RUNNING and not self.started_at:
            details.append(_("Deal %(number)s") % {"number": match.deals_played + 1})
        others = (name for seat, name in enumerate(match.names) if name and seat != self.seat)
        details.append(", ".join(others))
        lifetime = LIFETIME if match.is_correspondence else SHORT_LIFETIME
        return Message(title, " · ".join(details), match.get_absolute_url(), lifetime)

    def _start_headline(self, match: Match) -> str:
        """A rematch that had a free seat is announced twice: when asked for, and when full."""
        asker = Match.objects.filter(rematch=match).values_list("rematch_by", flat=True).first()
        known = PushState.objects.filter(subscription=self.subscription_id, topic=self.topic)
        if asker is not None and asker != self.seat and not known.exists():
            return describe_happening(Happening.REMATCH, match.names[asker], "")
        return _("The table is full") if match.status == Match.Status.RUNNING else ""


class RoundEvent(NamedTuple):
    """An evening's round has started."""

    subscription_id: int
    endpoint: str
    topic: UUID
    guest_name: str
    happened_at: datetime
    # Cached, so that a room full of guests shares one load.
    load_state: Callable[[UUID], EveningState | None]

    def message(self) -> Message | None:
        """None for a guest who has no table in it."""
        state = self.load_state(self.topic)
        if state is None or state.current is None:
            return None
        name = state.people.name_of(self.guest_name)
        table = state.current.table_of(name)
        if table is None or table.match.is_over or table.match.deals_played:
            return None
        details = (
            _("Round %(number)s") % {"number": table.round_number},
            ", ".join(each for each in table.played.people if each != name),
        )
        title = _("Go to table %(number)s") % {"number": table.number}
        # The guest's page leads to the sheet, which they may open only from there.
        url = reverse("evenings:guest", args=[self.topic])
        return Message(title, " · ".join(details), url, SHORT_LIFETIME)


Event = SeatEvent | RoundEvent


def due_events() -> list[Event]:
    """The oldest first. Two queries, which read no finished table."""
    now = timezone.now()
    events: list[Event] = [*_seat_events(now), *_round_events(now)]
    return sorted(events, key=lambda event: event.happened_at)


def _seat_events(now: datetime) -> list[SeatEvent]:
    states = PushState.objects.filter(subscription=OuterRef("subscription"))
    # The page of a finished table shows its rematch.
    pages = states.filter(Q(topic=OuterRef("match")) | Q(topic=OuterRef("match__previous")))
    notified = states.filter(topic=OuterRef("match"))

    def is_news(time: str) -> Q:
        return Q(
            Q(**{f"{time}__gt": now - LIFETIME}),
            ~Exists(notified.filter(notified_of__gte=OuterRef(time))),
            subscribed_at__lt=F(time),
        )

    has_started = Q(
        Q(match__status=Match.Status.RUNNING, match__deals_played=0)
        | Q(match__status=Match.Status.SEATING, match__previous__isnull=False),
        is_news("match__started_at"),
        ~Exists(pages.filter(seen_at__gte=OuterRef("match__started_at"))),
    )
    # Unlike a start, a turn is still news to someone who has seen it and left without moving.
    is_turn = is_news("match__turn_since") & Exists(
        Access.objects.awaited().filter(pk=OuterRef("pk"))
    )
    rows = (
        _for_each_subscription(Access.objects.current().with_friends(), now)
        .filter(match__started_at__lte=now - START_DELAY)
        .filter(~Exists(pages.filter(seen_at__gt=now - LOOKING_LASTS)))
        .annotate(
            started_at=Case(When(has_started, then="match__started_at")),
            turn_since=Case(When(is_turn, then="match__turn_since")),
        )
        .exclude(started_at=None, turn_since=None)
        .values_list("subscription", "endpoint", "match", "seat", "started_at", "turn_since")
    )
    return [SeatEvent(*row) for row in rows]


def _round_events(now: datetime) -> list[RoundEvent]:
    running = Match.objects.filter(evening=OuterRef("evening"), status=Match.Status.RUNNING)
    known = PushState.objects.filter(
        Q(notified_of__gte=OuterRef("started_at"))
        | Q(seen_at__gte=OuterRef("started_at"))
        | Q(seen_at__gt=now - LOOKING_LASTS),
        subscription=OuterRef("subscription"),
        topic=OuterRef("evening"),
    )
    guests = Guest.objects.filter(evening__in=Evening.objects.filter(ended_at=None))
    rows = (
        _for_each_subscription(guests, now)
        .annotate(started_at=Subquery(running.order_by("-started_at").values("started_at")[:1]))
        .filter(started_at__range=(now - SHORT_LIFETIME, now - START_DELAY))
        .filter(~Exists(known), subscribed_at__lt=F("started_at"))
        .values_list("subscription", "endpoint", "evening", "name", "started_at")
    )
    load_state = cache(_load_state)
    return [RoundEvent._make((*row, load_state)) for row in rows]


def _load_state(evening_id: UUID) -> EveningState | None:
    evening = Evening.objects.filter(pk=evening_id).select_related("group").first()
    return load_evening(evening) if evening else None


def _for_each_subscription(rows: QuerySet[Any], now: datetime) -> "QuerySet[Any, Any]":
    """Repeats each row for each subscription of its notebook that is not waiting to retry."""
    ready = rows.filter(**{f"{_SUBSCRIPTION}__retry_at__lte": now})
    repeated: QuerySet[Any, Any] = ready.annotate(
        subscription=F(_SUBSCRIPTION),
        endpoint=F(f"{_SUBSCRIPTION}__endpoint"),
        subscribed_at=F(f"{_SUBSCRIPTION}__created_at"),
    )
    return repeated


def clear_old_push_states() -> None:
    too_old = timezone.now() - LIFETIME
    PushState.objects.exclude(seen_at__gt=too_old).exclude(notified_of__gt=too_old).delete()
