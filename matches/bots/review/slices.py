"""Cutting a review into slices, and putting their results together."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from matches.rules import Deal, Phase
from matches.rules.seats import SEATS, by_seat

from .decisions import Decision, as_dealt, decisions
from .summary import DealReview, Mistake, SeatReview

MOST_MISTAKES = 3

_CARDS_PER_SLICE = 3

Slice = Mapping[str, Any]


class Task(NamedTuple):
    """A figure for all three seats, or else some of one seat's decisions."""

    figure: Literal["par", "cards", "with draws"] | None = None
    decisions: tuple[Decision, ...] = ()

    @property
    def seat(self) -> int | None:
        return self.decisions[0].seat if self.decisions else None


def slice_count(deal: Deal) -> int:
    return len(tasks(deal))


def run_slice(deal: Deal, index: int, seed: int = 0) -> dict[str, Any]:
    """Only benchmarks give a `seed`, to get a second opinion."""
    from . import evaluation, luck  # NumPy and the tables load only where an expert plays

    if index not in range(slice_count(deal)):
        raise IndexError(f"This deal has {slice_count(deal)} slices, and no slice {index}.")
    figure, own = tasks(deal)[index]
    if figure == "par":
        return {"slice": index, figure: luck.par(deal, seed) if deal.tricks else None}
    if figure:
        return {"slice": index, figure: luck.worth(deal, seed, with_draws=figure != "cards")}
    verdicts = (evaluation.evaluate_decision(each, seed) for each in own)
    return {"slice": index, "judged": [[cost, m and m.as_json()] for cost, m in verdicts]}


def summarise(deal: Deal, slices: Iterable[Slice]) -> DealReview:
    ordered = sorted(slices, key=lambda each: each["slice"])
    if [each["slice"] for each in ordered] != list(range(slice_count(deal))):
        raise ValueError("A review needs each of its slices exactly once.")
    done = dict(enumerate(ordered))
    figures = {t.figure: done[at][t.figure] for at, t in enumerate(tasks(deal)) if t.figure}
    par, luck = figures["par"] or [None] * len(SEATS), figures["cards"]
    with_draws = figures.get("with draws", luck)

    def review(seat: int) -> SeatReview:
        own = partial_seat_review(deal, done, seat)
        assert own
        draws = round(with_draws[seat] - luck[seat], 1) + 0.0
        return SeatReview(par[seat], own.decisions, own.mistakes, luck[seat], draws, own.given_away)

    return DealReview(by_seat(map(review, SEATS)))


def partial_seat_review(deal: Deal, done: Mapping[int, Slice], seat: int) -> SeatReview | None:
    """A seat's mistakes and what they cost, as soon as the slices with its decisions are done."""
    own = {index: task for index, task in enumerate(tasks(deal)) if task.seat == seat}
    if not own.keys() <= done.keys():
        return None
    mistakes, unclear = [], dict.fromkeys(Phase, 0.0)
    for index, task in own.items():
        for decision, (cost, found) in zip(task.decisions, done[index]["judged"], strict=True):
            if found:
                mistakes.append(Mistake.from_json(found))
            else:
                unclear[decision.view.phase] += cost
    # Noise in the unclear costs may cancel other noise, but never a clear mistake.
    totals = {
        phase: round(max(0, cost) + sum(m.cost for m in mistakes if m.phase is phase), 2)
        for phase, cost in unclear.items()
    }
    return SeatReview(
        par=None,
        decisions=sum(len(task.decisions) for task in own.values()),
        mistakes=tuple(sorted(mistakes, key=lambda each: -each.cost)[:MOST_MISTAKES]),
        given_away=tuple((phase, total) for phase, total in totals.items() if total),
    )


@lru_cache(maxsize=64)
def tasks(deal: Deal) -> tuple[Task, ...]:
    """A task for each slice, the par first. A decision before the play fills a slice alone."""
    found, planned = decisions(deal), [Task("par"), Task("cards")]
    if deal.tricks and as_dealt(deal).owed:
        planned.append(Task("with draws"))
    for seat in SEATS:
        own = [each for each in found if each.seat == seat]
        cards = tuple(each for each in own if each.view.phase is Phase.PLAY)
        planned += (Task(None, (each,)) for each in own if each.view.phase is not Phase.PLAY)
        starts = range(0, len(cards), _CARDS_PER_SLICE)
        planned += (Task(None, cards[at : at + _CARDS_PER_SLICE]) for at in starts)
    return tuple(planned)
