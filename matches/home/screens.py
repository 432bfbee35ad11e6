"""The running matches that the home page leads back to."""

from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from matches.models import Match, Notebook, Seat
from matches.table.state import load_table


class RunningMatch(NamedTuple):
    match: Match
    # `None` on a sheet, and for a watcher.
    own_seat: Seat | None
    others: list[Seat]
    # Friends are waiting for the reader's move.
    is_own_turn: bool

    @property
    def day(self) -> date:
        return timezone.localdate(self.match.started_at)

    @property
    def days_ago(self) -> int:
        return (timezone.localdate() - self.day).days


def load_running(notebook: Notebook | None, today: date, most: int) -> list[RunningMatch]:
    """The last changed first. Today's daily match has a tile of its own."""
    if notebook is None:
        return []
    # The evening's own tile stands for a round of several tables, but for the reader's own.
    second_table = Match.objects.filter(round=OuterRef("round"), table_number=2)
    own = notebook.accesses.filter(match=OuterRef("pk"))
    matches = list(
        Match.listed()
        .held_by(notebook)
        .filter(status__in=[Match.Status.SEATING, Match.Status.RUNNING])
        .filter(~Exists(second_table) | Exists(own))
        .exclude(daily_attempt__daily=today)
        .order_by("-changed_at")
        .prefetch_related("seats")[:most]
    )
    seats = dict(notebook.accesses.filter(match__in=matches).values_list("match", "seat"))
    return [_running(match, seats.get(match.pk)) for match in matches]


def _running(match: Match, own_index: int | None) -> RunningMatch:
    others = list(match.seats.all())
    own_seat = None if own_index is None else others.pop(own_index)
    is_own_turn = (
        own_seat is not None
        and match.status == Match.Status.RUNNING
        and not all(seat.is_bot for seat in others)
        and load_table(match).deal.turn == own_index
    )
    return RunningMatch(match, own_seat, others, is_own_turn)
