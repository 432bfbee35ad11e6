"""What the reviews have said of a notebook's own seats."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models.functions import Coalesce

from matches.bots.review import SeatReview
from matches.models import Match, Notebook, Review

# About thirteen whole matches.
ENTRIES_LOOKED_AT = 200


class HistoryEntry(NamedTuple):
    """The review of one's own seat in a deal or a pas."""

    access_id: int
    match_id: UUID
    deal_id: int
    number: int
    started_at: datetime
    had_help: bool
    review: SeatReview


def load_history(notebook: Notebook | None) -> list[HistoryEntry]:
    """The latest first."""
    if notebook is None:
        return []
    own = Review.objects.filter(
        summary__isnull=False, deal__match__accesses__notebook=notebook
    ).annotate(seat=Coalesce("deal__match__accesses__seat", "deal__match__accesses__restored_seat"))
    own = own.filter(seat__isnull=False).exclude(deal__match__purpose=Match.Purpose.RETRY)
    rows = own.order_by("-deal__match__started_at", "-deal__position").values_list(
        "deal__match__accesses",
        "deal__match",
        "deal",
        "deal__number",
        "deal__match__started_at",
        "deal__match__hinted",
        "deal__match__taken_back",
        "seat",
        "summary",
    )
    return [
        HistoryEntry(
            access,
            match,
            deal,
            number,
            started_at,
            had_help=hinted or taken_back,
            review=SeatReview.from_json(summary["seats"][seat]),
        )
        for access, match, deal, number, started_at, hinted, taken_back, seat, summary in rows[
            :ENTRIES_LOOKED_AT
        ]
        if summary
    ]
