"""Cutting a review into slices, and putting their results together."""

from collections.abc import Iterable, Mapping
from typing import Any

from matches.rules import Deal, Phase
from matches.rules.seats import SEATS, by_seat

from .decisions import Decision, decisions
from .summary import DealReview, Mistake, SeatReview

MOST_MISTAKES = 3

_CARDS_PER_SLICE = 2


def slice_count(deal: Deal) -> int:
    return len(_batches(deal))


def run_slice(deal: Deal, index: int, seed: int = 0) -> dict[str, Any]:
    """Only benchmarks give a `seed`, to get a second opinion."""
    from . import judge  # NumPy and the tables load only where an expert plays

    batches = _batches(deal)
    if index not in range(len(batches)):
        raise IndexError(f"This deal has {len(batches)} slices, and no slice {index}.")
    judged = [(each.seat, judge.mistake_in(each, seed)) for each in batches[index]]
    return {
        "slice": index,
        "par": judge.par(deal, seed) if index == 0 and deal.tricks else None,
        "judged": [{"seat": seat, "mistake": found and found.as_json()} for seat, found in judged],
    }


def summarise(deal: Deal, slices: Iterable[Mapping[str, Any]]) -> DealReview:
    ordered = sorted(slices, key=lambda each: each["slice"])
    if [each["slice"] for each in ordered] != list(range(slice_count(deal))):
        raise ValueError("A review needs each of its slices exactly once.")
    par = ordered[0]["par"] or [None] * len(SEATS)

    def review(seat: int) -> SeatReview:
        own = [one["mistake"] for each in ordered for one in each["judged"] if one["seat"] == seat]
        mistakes = sorted(map(Mistake.from_json, filter(None, own)), key=lambda each: -each.cost)
        return SeatReview(par[seat], len(own), tuple(mistakes[:MOST_MISTAKES]))

    return DealReview(by_seat(map(review, SEATS)))


def _batches(deal: Deal) -> list[list[Decision]]:
    """The first slice is kept free for the par. A decision before the play fills one alone."""
    found = decisions(deal)
    cards = [each for each in found if each.view.phase is Phase.PLAY]
    return [
        [],
        *([each] for each in found if each.view.phase is not Phase.PLAY),
        *(cards[at : at + _CARDS_PER_SLICE] for at in range(0, len(cards), _CARDS_PER_SLICE)),
    ]
