"""A score, split in four: the cards, the draws, the player's own play, and the others'."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from matches.bots.review.summary import Parts, parts_of
from matches.review.deals import FinishedDeal
from matches.rules import Announcement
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
    reviews = [entry.review for entry in entries if entry.review]
    scores = [sum(e.row.scores[seat] for e in entries if e.row.scores) for seat in SEATS]
    by_seat = [parts_of(scores[s], [review.seats[s] for review in reviews]) for s in SEATS]
    has_misere = any(entry.row.announcement is Announcement.MISERE for entry in entries)
    scale = max(_LEAST_SCALE, *(abs(tricks) for parts in by_seat for tricks in parts))
    return [
        Split(
            names[seat],
            scores[seat],
            wording.split_headline(by_seat[seat], is_reader=seat == you, has_misere=has_misere),
            _shares(by_seat[seat], scale, is_reader=seat == you),
        )
        for seat in SEATS
    ]


def _shares(parts: Parts, scale: float, *, is_reader: bool) -> list[Share]:
    shares = []
    for label, tricks in zip(wording.part_names(is_reader=is_reader), parts, strict=True):
        width = round(_HALF_WIDTH * abs(tricks) / scale)
        start = _HALF_WIDTH - width if tricks < 0 else _HALF_WIDTH
        shares.append(Share(label, tricks, wording.signed_decimal(tricks), start, width))
    return shares
