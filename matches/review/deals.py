"""The deals whose cards are no longer secret. Replay and review get their cards only here."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from matches import bots, models
from matches.bots.review import DealReview, SeatReview
from matches.bots.review.accounting import fit_to_deal
from matches.bots.review.slices import slices_for, summarise_seat
from matches.rules import Deal, Standings
from matches.rules.seats import BySeat, by_seat
from matches.rules.standings import Row


@dataclass(frozen=True)
class FinishedDeal:
    """A finished entry with its cards: a played deal, or a pas before one."""

    stored: models.Deal
    before: Standings
    row: Row

    @property
    def as_dealt(self) -> Deal:
        return Deal.begin(self.before, self.stored.played.dealt)

    @cached_property
    def finished(self) -> Deal:
        return self.as_dealt.apply_all(self.stored.played.moves)

    @property
    def par(self) -> BySeat[float] | None:
        return by_seat(self._review_row.par) if self._review_row.par else None

    def before_move(self, index: int) -> Deal:
        return self.as_dealt.apply_all(self.finished.moves[:index])

    @cached_property
    def review(self) -> DealReview | None:
        return DealReview.from_json(self._review_row.summary) if self._review_row.summary else None

    @property
    def is_reviewed(self) -> bool:
        """Whether it has a review that needs no more work."""
        return self.review is not None and not self._review_row.is_outdated

    @cached_property
    def slices(self) -> dict[int, Any]:
        """The results of the finished slices, by index."""
        done = self.stored.review_slices.filter(engine=engine_digest())
        return dict(done.values_list("index", "result"))

    def seat_review(self, seat: int) -> SeatReview | None:
        """As soon as its own slices are done. Pages show it through `seat_reviews`."""
        if self.review:
            return self.review.seats[seat]
        if self.slices.keys() >= {*slices_for(self.finished, seat)}:
            return summarise_seat(self.finished, self.slices, seat, self.stored.remark.stand_in)
        return None

    @property
    def awaited_seats(self) -> int:
        return self._review_row.awaited_seats

    @property
    def review_failed(self) -> bool:
        return self._review_row.failed

    @property
    def wanted(self) -> int:
        """A `Review.Wanted`, or 0 while nobody waits."""
        return self._review_row.wanted or 0

    @property
    def _review_row(self) -> models.Review:
        return getattr(self.stored, "review", None) or models.Review()


def seat_reviews(entries: Sequence[FinishedDeal], seat: int) -> list[SeatReview] | None:
    """A seat's review of each entry of one deal, fitted to it. `None` until it has them all."""
    reviews = [review for entry in entries if (review := entry.seat_review(seat))]
    if len(reviews) < len(entries):
        return None
    row = entries[-1].row
    assert row.tricks
    return fit_to_deal(reviews, row.announcement, row.tricks[seat])


def finished_deals(match: models.Match) -> list[FinishedDeal]:
    """The finished entries with cards, in order. A pas counts only once its deal is over."""
    standings = match.load_standings()
    finished = (
        match.deals.filter(number__lte=standings.deals_played, position__lt=len(standings.lines))
        .exclude(cards="")
        .select_related("review")
    )
    return [
        FinishedDeal(
            entry,
            before=standings.with_lines(standings.lines[: entry.position]),
            row=standings.rows[entry.position],
        )
        for entry in finished
    ]


def played_deals(match: models.Match) -> list[FinishedDeal]:
    return [each for each in finished_deals(match) if each.row.tricks]


def deals_with_passes(match: models.Match) -> list[FinishedDeal]:
    entries = finished_deals(match)
    played = {each.row.number for each in entries if each.row.tricks}
    return [each for each in entries if each.row.number in played]


def deal_with_passes(match: models.Match, number: int | None) -> list[FinishedDeal]:
    """Any passes, then the played deal. Empty unless that is over and has its cards."""
    return [each for each in deals_with_passes(match) if each.row.number == number]


@cache
def engine_digest() -> str:
    """A hash of the bots' code and weights. Slices with another hash are ignored."""
    files = sorted(Path(bots.__file__).parent.rglob("*"))
    contents = (file.read_bytes() for file in files if file.suffix in (".py", ".npz"))
    return hashlib.sha256(b"".join(contents)).hexdigest()
