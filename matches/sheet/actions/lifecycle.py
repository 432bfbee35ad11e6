"""Starting a sheet."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from matches.core.storage.creating import SeatPlan, create_match
from matches.models import Match, Notebook
from matches.rules import HouseRules


class Plan(NamedTuple):
    """Without a first announcer, the lot is drawn, unless the sender's device has drawn it."""

    names: Sequence[str]
    first_announcer: int | None
    rules: HouseRules
    drawn_lot: int | None = None
    # How long the sheet has been kept on a device without a connection.
    waited: timedelta = timedelta()


def start_sheet(notebook: Notebook, match_id: UUID, plan: Plan) -> Match:
    seats = [SeatPlan(name) for name in plan.names]
    return create_match(
        notebook,
        match_id,
        Match.Kind.SHEET,
        seats,
        plan.rules,
        first_announcer=plan.first_announcer,
        drawn_lot=plan.drawn_lot,
        waited=plan.waited,
    )
