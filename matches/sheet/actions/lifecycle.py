"""Starting a sheet, ending it early, reopening it, and the rematch."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID, uuid5

from django.utils.translation import gettext as _

from matches.core.creating import SeatPlan, create_match
from matches.core.granting import gives_more, grant
from matches.core.ledger import settle
from matches.core.writing import RefusedError, StaleError, Ticket, writing
from matches.models import Access, Match, Notebook, Role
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


def start_rematch(access: Access, match_id: UUID, plan: Plan) -> None:
    with writing(access.match_id) as write:
        if write.match.rematch_id not in (None, match_id):
            raise RefusedError(_("A rematch has been started on another phone."))
        if not write.match.is_over:
            raise RefusedError(_("This match is not over yet."))
        write.match.rematch = start_sheet(access.notebook, match_id, plan)


def follow_rematch(access: Access, rematch_id: UUID) -> None:
    """Carry a follower's role over, once: whoever is shut out of the rematch stays out."""
    with writing(rematch_id) as write:
        write.quiet = True
        rematch, role = write.match, Role(access.role)
        held = rematch.accesses.filter(notebook=access.notebook).first()
        _receipt, first_time = rematch.receipts.get_or_create(
            key=uuid5(rematch_id, str(access.notebook_id)), defaults={"version": rematch.version}
        )
        if first_time and gives_more(role, held):
            grant(access.notebook, rematch, role, rematch.links.filter(role=role).first())
        elif held is None:
            raise RefusedError(_("This link no longer works. Ask for a new one."))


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
