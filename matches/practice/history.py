"""What the reviews have said of a notebook's own seats."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from matches.bots.review import SeatReview
from matches.bots.review.accounting import fit_to_deal
from matches.models import DealSeat, Match, Notebook, Review
from matches.rules import Announcement

# About thirteen whole matches.
ENTRIES_LOOKED_AT = 200


class HistoryEntry(NamedTuple):
    """The review of one's own seat in a deal or a pas."""

    access_id: int
    match_id: UUID
    deal_id: int
    number: int
    started_at: datetime
    announcement: str
    # The seat's; `None` for a pas.
    tricks: int | None
    is_outdated: bool
    failed: bool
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
    taken = DealSeat.objects.filter(deal=OuterRef("deal"), seat=OuterRef("seat")).values("tricks")
    rows = own.order_by("-deal__match__started_at", "deal__match", "-deal__position").values_list(
        "deal__match__accesses",
        "deal__match",
        "deal",
        "deal__number",
        "deal__match__started_at",
        "deal__announcement",
        Subquery(taken),
        "is_outdated",
        "failed",
        "deal__match__hinted",
        "deal__match__taken_back",
        "seat",
        "summary",
    )[:ENTRIES_LOOKED_AT]
    entries = [
        HistoryEntry._make(
            (*columns, hinted or taken_back, SeatReview.from_json(summary["seats"][seat]))
        )
        for *columns, hinted, taken_back, seat, summary in rows
    ]
    deals = groupby(entries, lambda each: (each.match_id, each.number))
    return [each for _, deal in deals for each in _fitted([*deal])]


def deals_with_stand_in(history: Sequence[HistoryEntry]) -> set[tuple[UUID, int]]:
    """Those in which a bot made a decision for the player, by match and number."""
    return {(each.match_id, each.number) for each in history if each.review.stand_in}


def outdated_deals(history: Sequence[HistoryEntry]) -> set[tuple[UUID, int]]:
    """Those whose review is still to be worked out again, by match and number."""
    return {(each.match_id, each.number) for each in history if each.is_outdated}


def _fitted(entries: list[HistoryEntry]) -> list[HistoryEntry]:
    """A deal and its passes, the latest first, with the figures that its review page shows."""
    played = entries[0]
    if played.tricks is None:  # Only passes have been reviewed so far.
        return entries
    in_order = [each.review for each in reversed(entries)]
    reviews = reversed(fit_to_deal(in_order, Announcement(played.announcement), played.tricks))
    return [each._replace(review=review) for each, review in zip(entries, reviews, strict=True)]
