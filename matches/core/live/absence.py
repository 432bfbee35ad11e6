"""When someone is away: their page is gone, or they are on turn and have tapped nothing.

By correspondence nobody is away, but a move becomes overdue after three days.
It all follows from stored times and the clock, so nothing is written when an absence begins.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from matches.models import Match, Seat
from matches.wording.friends import Happening

from .table_events import add_table_event, bump_seating_version

IDLE_AFTER = timedelta(minutes=1)
# Time for a reload, a tunnel, or a look at the rules.
GONE_AFTER = timedelta(seconds=30)
OVERDUE_AFTER = timedelta(days=3)
# A write takes time to commit. Pages may meanwhile show an absence that begins within this margin.
_COMMIT_MARGIN = timedelta(seconds=2)


def can_be_missed(match: Match, seats: Sequence[Seat]) -> bool:
    is_live = match.status == Match.Status.RUNNING and not match.is_correspondence
    return is_live and sum(not seat.is_bot for seat in seats) > 1


def idle_at(match: Match) -> datetime:
    """When the person on turn will have tapped nothing for a minute."""
    return max(match.changed_at, match.active_at or match.changed_at) + IDLE_AFTER


def is_idle(match: Match) -> bool:
    return idle_at(match) <= timezone.now()


def is_gone(seat: Seat) -> bool:
    return seat.gone_at is not None and seat.gone_at <= timezone.now()


def overdue_at(match: Match) -> datetime | None:
    is_waiting = match.is_correspondence and match.status == Match.Status.RUNNING
    return match.turn_since + OVERDUE_AFTER if is_waiting and match.turn_since else None


def is_absent(match: Match, seat: Seat) -> bool:
    """Whether the table need not wait for this player any longer."""
    is_on_turn = match.turn == seat.index
    if match.is_correspondence:
        deadline = overdue_at(match)
        return is_on_turn and deadline is not None and deadline <= timezone.now()
    return is_gone(seat) or (is_on_turn and is_idle(match))


def absences_begin(match: Match, seats: Sequence[Seat]) -> list[datetime]:
    """When each absence began or will begin. Ending one always raises a version."""
    idle = [idle_at(match)] if can_be_missed(match, seats) else []
    gone = [seat.gone_at for seat in seats if seat.gone_at] if _gone_matters(match, seats) else []
    return [*idle, *gone, *filter(None, [overdue_at(match)])]


def _gone_matters(match: Match, seats: Sequence[Seat]) -> bool:
    """Whether a closed page allows a stand-in, or lets others answer a request for the seat."""
    return can_be_missed(match, seats) or match.asked_until is not None


def restart_minute(match: Match) -> None:
    """Inside a write. Other pages are updated only if the player had become idle."""
    now = timezone.now()
    if idle_at(match) <= now + _COMMIT_MARGIN:
        bump_seating_version(match)
    match.active_at = now


def note_return(match: Match, seats: Sequence[Seat], index: int) -> None:
    """Inside a write."""
    seat = seats[index]
    if seat.gone_at is None:
        return
    if _gone_matters(match, seats) and seat.gone_at <= timezone.now() + _COMMIT_MARGIN:
        bump_seating_version(match)
        # Whoever has a stand-in is back once they take the seat from it.
        if can_be_missed(match, seats) and is_gone(seat) and not seat.away:
            add_table_event(match, Happening.BACK, seat)
    seat.gone_at = None
    seat.save(update_fields=["gone_at"])
