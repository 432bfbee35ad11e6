"""Cutting a review into slices, and putting their results together."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from matches.rules import Deal
from matches.rules.seats import SEATS, by_seat

from .accounting import Pars, Verdict, seat_review
from .decisions import Decision, decisions, last_move_of
from .summary import DealReview, SeatReview

PAR_SLICE = 0

Slice = Mapping[str, Any]


class Task(NamedTuple):
    """One seat's decisions, or with none, the par."""

    decisions: tuple[Decision, ...] = ()

    @property
    def seat(self) -> int | None:
        return self.decisions[0].seat if self.decisions else None


def slice_count(deal: Deal) -> int:
    return len(tasks(deal))


def run_slice(
    deal: Deal, index: int, seed: int = 0, *, stand_in: Collection[int] = ()
) -> dict[str, Any]:
    """Only benchmarks give a `seed`, to get a second opinion.

    The moves in `stand_in` are not judged, so that the player's own costliest are explained.
    """
    from . import evaluation, luck  # NumPy and the tables load only where an expert plays

    if index not in range(slice_count(deal)):
        raise IndexError(f"This deal has {slice_count(deal)} slices, and no slice {index}.")
    if index == PAR_SLICE:
        par, undrawn = luck.pars(deal, seed) if deal.tricks else (None, None)
        return {"slice": index, "par": par, "without_draws": undrawn}
    own = [d for d in tasks(deal)[index].decisions if last_move_of(deal, d) not in stand_in]
    return {"slice": index, "verdicts": [each.as_json() for each in evaluation.judge(own, seed)]}


def summarise(deal: Deal, slices: Iterable[Slice], stand_in: Collection[int] = ()) -> DealReview:
    """`stand_in` has the indexes of the moves that a bot made for a player, who is not charged."""
    ordered = sorted(slices, key=lambda each: each["slice"])
    if [each["slice"] for each in ordered] != list(range(slice_count(deal))):
        raise ValueError("A review needs each of its slices exactly once.")
    done = dict(enumerate(ordered))
    return DealReview(by_seat(summarise_seat(deal, done, seat, stand_in) for seat in SEATS))


def summarise_seat(
    deal: Deal, done: Mapping[int, Slice], seat: int, stand_in: Collection[int] = ()
) -> SeatReview:
    """`done` has at least the `slices_for` that seat, by index. Luck needs the par's too."""
    own, par = slices_for(deal, seat), done.get(PAR_SLICE)
    pars = Pars(par["par"], par["without_draws"]) if par and deal.tricks else None
    made = [decision for index in own for decision in tasks(deal)[index].decisions]
    verdicts = [Verdict.from_json(each) for index in own for each in done[index]["verdicts"]]
    bots = {each.move_index for each in made if last_move_of(deal, each) in stand_in}
    verdicts = [each for each in verdicts if each.move_index not in bots]
    review = seat_review(deal.outcome.rows[-1], seat, pars, made, verdicts)
    return replace(review, stand_in=len(bots))


def slices_for(deal: Deal, seat: int) -> list[int]:
    """The indexes of the slices that hold one seat's decisions."""
    return [index for index, task in enumerate(tasks(deal)) if task.seat == seat]


@lru_cache(maxsize=64)
def tasks(deal: Deal) -> tuple[Task, ...]:
    """A task for each slice."""
    found = decisions(deal)
    own = (tuple(each for each in found if each.seat == seat) for seat in SEATS)
    return Task(), *map(Task, filter(None, own))
