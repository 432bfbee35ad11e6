"""A score, split in four: the cards, the draws, the player's own play, and the others'."""

from collections.abc import Sequence
from itertools import groupby, repeat
from typing import NamedTuple

from matches.bots.review.summary import Parts, parts_of
from matches.review.deals import FinishedDeal, seat_reviews
from matches.rules.seats import SEATS
from matches.wording import review as wording

# The length of a full bar, in percent, and the fewest tricks that fill it.
_HALF_WIDTH = 50
_LEAST_SCALE = 3


class Share(NamedTuple):
    """One part, with a bar that grows from the middle."""

    label: str
    tricks: float
    figure: str
    bar_start: int
    bar_width: int


class Split(NamedTuple):
    name: str
    score: int
    headline: str
    shares: list[Share]


class SeatResult(NamedTuple):
    name: str
    target: int
    tricks: int
    score: int
    par: float | None
    sign: int


def results_of(deal: FinishedDeal, names: Sequence[str]) -> list[SeatResult]:
    row, par = deal.row, deal.par or (None,) * len(SEATS)
    assert row.tricks is not None, "a pas has no result"
    assert row.scores is not None
    return list(
        map(
            SeatResult,
            names,
            row.targets,
            row.tricks,
            row.scores,
            par,
            repeat(row.announcement.sign),
        )
    )


def splits_of(
    entries: Sequence[FinishedDeal], names: Sequence[str], you: int | None
) -> list[Split]:
    """By seat, summed over deals and their passes. Empty until each of them has been reviewed."""
    if not entries or not all(entry.is_reviewed for entry in entries):
        return []
    deals = [list(group) for _, group in groupby(entries, lambda entry: entry.row.number)]
    reviews = [[each for deal in deals for each in seat_reviews(deal, s) or ()] for s in SEATS]
    scores = [sum(e.row.scores[seat] for e in entries if e.row.scores) for seat in SEATS]
    by_seat = list(map(parts_of, scores, reviews))
    has_draws = any(parts.draws for parts in by_seat)
    scale = max(_LEAST_SCALE, *(abs(tricks) for parts in by_seat for tricks in parts))

    def split(seat: int) -> Split:
        parts, is_reader = by_seat[seat], seat == you
        # After a missed call the parts are not par less the target, so they say what they assume.
        labels = wording.part_names(
            is_reader=is_reader,
            missed_call=any(review.call_cost for review in reviews[seat]),
            missed_draws=any(review.call_draws for review in reviews[seat]),
        )
        shares = [
            _share(label, tricks, scale)
            for part, label, tricks in zip(Parts._fields, labels, parts, strict=True)
            if has_draws or part != "draws"
        ]
        headline = wording.split_headline(parts, is_reader=is_reader)
        return Split(names[seat], scores[seat], headline, shares)

    return list(map(split, SEATS))


def _share(label: str, tricks: float, scale: float) -> Share:
    width = round(_HALF_WIDTH * abs(tricks) / scale)
    start = _HALF_WIDTH - width if tricks < 0 else _HALF_WIDTH
    return Share(label, tricks, wording.signed_decimal(tricks), start, width)
