"""Starting a sheet, ending it early and reopening it."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from matches.core.creating import SeatPlan, create_match
from matches.core.ledger import settle
from matches.core.writing import RefusedError, StaleError, Ticket, writing
from matches.models import Match, Notebook
from matches.rules import HouseRules


class Plan(NamedTuple):
    """Without a first announcer, the lot is drawn."""

    names: Sequence[str]
    first_announcer: int | None
    rules: HouseRules


def start_sheet(notebook: Notebook, match_id: UUID, plan: Plan) -> Match:
    seats = [SeatPlan(name) for name in plan.names]
    return create_match(
        notebook,
        match_id,
        Match.Kind.SHEET,
        seats,
        plan.rules,
        first_announcer=plan.first_announcer,
    )


def end_early(match_id: UUID, ticket: Ticket, deals_seen: int | None) -> None:
    """The number of deals decides whether there is a winner, so it must be as it was seen."""
    with writing(match_id, ticket, any_version=deals_seen is not None) as write:
        if write.match.status != Match.Status.RUNNING:
            raise RefusedError(_("This match is over."))
        if deals_seen not in (None, write.match.deals_played):
            raise StaleError
        _change_status(write.match, Match.Status.ENDED_EARLY)


def reopen(match_id: UUID, ticket: Ticket) -> None:
    with writing(match_id, ticket, any_version=True) as write:
        if write.match.status == Match.Status.FINISHED:
            raise RefusedError(_("This match is over."))
        _change_status(write.match, Match.Status.RUNNING)


def _change_status(match: Match, status: Match.Status) -> None:
    match.status = status
    settle(match, match.load_standings())
