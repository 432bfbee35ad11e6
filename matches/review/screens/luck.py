"""A score, split in two: par minus target is luck, and tricks minus par is skill.

In misère both are the other way round.
"""

from collections.abc import Sequence
from itertools import repeat
from math import sqrt
from typing import NamedTuple

from matches.review.deals import OpenDeal
from matches.rules.seats import SEATS
from matches.wording import review as wording

# In one deal, fewer tricks than this are nothing to speak of. Chance adds up by the square root.
MARGIN = 0.75
# The length of a full bar, in percent, and the fewest tricks that fill it.
_HALF_WIDTH = 50
_LEAST_SCALE = 3


class Share(NamedTuple):
    """Luck or skill, with a bar that grows from the middle."""

    tricks: float
    figure: str
    text: str
    bar_start: int
    bar_width: int


class Split(NamedTuple):
    name: str
    score: int
    luck: Share
    skill: Share


class Result(NamedTuple):
    name: str
    target: int
    tricks: int
    score: int
    par: float | None
    sign: int


def results_of(deal: OpenDeal, names: Sequence[str]) -> list[Result]:
    row, par = deal.row, deal.par or (None,) * len(SEATS)
    assert row.tricks is not None, "a pas has no result"
    assert row.scores is not None
    return list(
        map(Result, names, row.targets, row.tricks, row.scores, par, repeat(row.announcement.sign))
    )


def splits_of(deals: Sequence[OpenDeal], names: Sequence[str]) -> list[Split]:
    """By seat, summed over played deals. Empty until each of them has its par."""
    if not deals or not all(deal.par for deal in deals):
        return []
    sums = []
    for results in zip(*(results_of(deal, names) for deal in deals), strict=True):
        score = sum(result.score for result in results)
        luck = round(sum(r.sign * (r.par - r.target) for r in results if r.par is not None), 1)
        sums.append((score, luck, round(score - luck, 1)))
    scale = max(_LEAST_SCALE, *(abs(tricks) for _, *shares in sums for tricks in shares))
    in_points = any(deal.row.announcement.sign < 0 for deal in deals)
    margin = MARGIN * sqrt(len(deals))
    return [
        Split(
            name,
            score,
            _share(luck, wording.luck_text(luck, margin, in_points=in_points), scale),
            _share(skill, wording.skill_text(skill, margin, in_points=in_points), scale),
        )
        for name, (score, luck, skill) in zip(names, sums, strict=True)
    ]


def _share(tricks: float, text: str, scale: float) -> Share:
    width = round(_HALF_WIDTH * abs(tricks) / scale)
    start = _HALF_WIDTH - width if tricks < 0 else _HALF_WIDTH
    return Share(tricks, wording.signed_decimal(tricks), text, start, width)
