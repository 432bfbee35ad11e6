"""Ending a match of either kind early, and reopening it."""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from matches.models import Match

from .deals import update_totals
from .writing import RefusedError, StaleError, WriteConditions, writing


def end_early(match_id: UUID, conditions: WriteConditions, deals_seen: int | None) -> None:
    """Refused if a deal was added or undone since `deals_seen`: that can change the winner."""
    with writing(match_id, conditions, any_version=deals_seen is not None) as write:
        if write.match.status != Match.Status.RUNNING:
            raise RefusedError(_("This match is over."))
        if write.match.purpose:
            raise RefusedError(_("This match cannot be ended early. You can simply leave it."))
        if deals_seen not in (None, write.match.deals_played):
            raise StaleError
        _change_status(write.match, Match.Status.ENDED_EARLY)


def reopen(match_id: UUID, conditions: WriteConditions) -> None:
    with writing(match_id, conditions, any_version=True) as write:
        if write.match.status == Match.Status.FINISHED:
            raise RefusedError(_("This match is over."))
        if write.match.status == Match.Status.ENDED_EARLY:
            _change_status(write.match, Match.Status.RUNNING)


def _change_status(match: Match, status: Match.Status) -> None:
    match.status = status
    # A worker clears the flag if no bot is on turn.
    match.bot_is_due = match.kind == Match.Kind.TABLE and not match.is_over
    if match.bot_is_due:
        match.turn_since = timezone.now()
    update_totals(match, match.load_standings())
