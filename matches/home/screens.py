"""The running matches that the home page leads back to."""

from collections.abc import Sequence
from datetime import date
from hashlib import blake2b
from typing import NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, When, prefetch_related_objects
from django.utils import timezone

from matches.models import Access, Match, Notebook, Seat
from matches.table.screens.friends import describe_proposal
from matches.table.state import open_votes


class RunningMatch(NamedTuple):
    match: Match
    # `None` on a sheet, and for a watcher.
    own_seat: Seat | None
    others: list[Seat]
    # Friends are waiting for the reader's move.
    is_own_turn: bool = False

    @property
    def waits_for(self) -> Seat | None:
        """By correspondence, whoever else is on turn."""
        if not self.match.is_correspondence or self.match.status != Match.Status.RUNNING:
            return None
        return next((seat for seat in self.others if seat.index == self.match.turn), None)

    @property
    def proposal(self) -> str:
        """A change of pace that needs the reader's answer, in words."""
        if self.own_seat is None or self.own_seat.away:
            return ""
        proposal = describe_proposal(self.match, list(self.match.seats.all()), self.own_seat.index)
        return proposal.text if proposal and not proposal.has_agreed else ""

    @property
    def is_highlighted(self) -> bool:
        """Not while a table by correspondence needs nothing from the reader."""
        is_inviting = self.match.is_correspondence and self.match.status == Match.Status.SEATING
        return bool(self.proposal) or not (is_inviting or self.waits_for)

    @property
    def day(self) -> date:
        """When it began, or by correspondence when the last move was made."""
        moved = self.match.turn_since if self.match.is_correspondence else None
        return timezone.localdate(moved or self.match.started_at)

    @property
    def days_ago(self) -> int:
        return (timezone.localdate() - self.day).days


def load_tables(notebook: Notebook) -> list[Match]:
    """Its current tables with friends, which home follows live."""
    seats = notebook.accesses.current().with_friends().select_related("match").order_by("pk")
    return [access.match for access in seats]


def state_of(tables: Sequence[Match]) -> str:
    """Changes whenever one of their tiles may have."""
    versions = [
        (each.pk, each.version, each.seating_version, each.turn, open_votes(each))
        for each in tables
    ]
    return blake2b(repr(versions).encode(), digest_size=8).hexdigest()


def load_awaited(notebook: Notebook) -> list[RunningMatch]:
    """Every table that waits for its move, the longest wait first."""
    seats: list[Access] = list(notebook.accesses.awaited().select_related("match"))
    prefetch_related_objects(seats, "match__seats")
    return [_running(each.match, each.seat)._replace(is_own_turn=True) for each in seats]


def load_running(
    notebook: Notebook, tables: Sequence[Match], awaited: Sequence[RunningMatch], most: int
) -> list[RunningMatch]:
    """The others: unseen ends and proposals, then the last changed, but not today's daily match."""
    # The evening's own tile stands for a round of several tables, but for the reader's own.
    second_table = Match.objects.filter(round=OuterRef("round"), table_number=2)
    own = notebook.accesses.filter(match=OuterRef("pk"))
    ended_unseen = [each.pk for each in tables if each.is_over and each.is_correspondence]
    first = [*ended_unseen, *(each.pk for each in tables if open_votes(each))]
    # Without any, the `Case` would become `ORDER BY 1`, which PostgreSQL reads as the first column.
    ahead = [Case(When(pk__in=first, then=0), default=1)] if first else []
    matches = list(
        Match.listed()
        .held_by(notebook)
        .filter(Q(status__in=[Match.Status.SEATING, Match.Status.RUNNING]) | Q(pk__in=ended_unseen))
        .filter(~Exists(second_table) | Exists(own))
        .exclude(daily_attempt__daily=timezone.localdate())
        .exclude(pk__in=[each.match.pk for each in awaited])
        .order_by(*ahead, "-changed_at")
        .prefetch_related("seats")[:most]
    )
    seats = dict(notebook.accesses.filter(match__in=matches).values_list("match", "seat"))
    return [_running(match, seats.get(match.pk)) for match in matches]


def _running(match: Match, own_index: int | None) -> RunningMatch:
    others = list(match.seats.all())
    own_seat = None if own_index is None else others.pop(own_index)
    return RunningMatch(match, own_seat, others)
