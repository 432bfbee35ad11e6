"""Starting a sheet."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from matches.core.storage.creating import SeatPlan, create_match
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
