"""From what each decision risked to what a seat is charged: no trick is charged twice.

A decision's cost is an expectation, and expectations overlap: winners that are left uncashed for
three leads are at risk three times, and can be lost only once. Charges are whole tenths of a
trick, so that the figures on a page add up.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from matches.rules import Announcement, Phase, Suit
from matches.rules.standings import Row

from .decisions import Decision, tricks_missed
from .summary import SMALLEST_COST, Mistake, SeatReview

MOST_MISTAKES = 3

# The seat's gains in one suit over the whole deal: after the player's card, and after the expert's.
Interval = tuple[float, float]


class Verdict(NamedTuple):
    """`cost` is an unbiased estimate, and so may be below 0. Only a clear one is a `mistake`.

    `from_draws` is the part of an announcement's cost that is due to the draws.
    """

    move_index: int
    phase: Phase
    cost: float = 0
    mistake: Mistake | None = None
    by_suit: tuple[Interval, ...] = ()
    from_draws: float = 0

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"mistake": self.mistake and self.mistake.as_json()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        mistake = data["mistake"] and Mistake.from_json(data["mistake"])
        phase, by_suit = Phase(data["phase"]), tuple(map(tuple, data["by_suit"]))
        return cls(data["move_index"], phase, data["cost"], mistake, by_suit, data["from_draws"])


class Pars(NamedTuple):
    """Tricks by seat."""

    with_draws: list[float]
    without_draws: list[float]


def seat_review(
    row: Row, seat: int, pars: Pars | None, decisions: Sequence[Decision], verdicts: list[Verdict]
) -> SeatReview:
    """`pars` is `None` after a pas, and for a reader who does not wait for it."""
    charged = [each for each in verdicts if each.phase is not Phase.PLAY]
    charged += charge_cards(decisions, [each for each in verdicts if each.phase is Phase.PLAY])
    mistakes = mistakes_of(charged)
    totals: Counter[Phase] = Counter()
    for phase in Phase:
        own = [each for each in charged if each.phase is phase]
        # Noise in the unclear costs may cancel other noise, but never a clear mistake.
        unclear = max(0, sum(each.cost for each in own if not each.mistake))
        totals[phase] = _tenths(unclear) + sum(_tenths(each.cost) for each in own if each.mistake)
    # What a better announcement would have added was in the cards. So a poor hand that was not
    # thrown in is charged once: the part that a pas would have saved moves from luck to own play.
    luck, draws, par = totals[Phase.ANNOUNCE] / 10, 0.0, None
    if pars:
        sign, par, undrawn = row.announcement.sign, pars.with_draws[seat], pars.without_draws[seat]
        luck, draws = luck + sign * (undrawn - row.targets[seat]), sign * (par - undrawn)
    review = SeatReview(par, len(verdicts), mistakes, _round(luck), _round(draws), _phases(totals))
    if pars:
        review = _credit_draws(review, _round(sum(each.from_draws for each in verdicts)))
    [review] = fit_to_deal([review], row.announcement, row.tricks[seat] if row.tricks else 0)
    return replace(review, mistakes=costliest(review.mistakes))


def charge_cards(decisions: Sequence[Decision], verdicts: Sequence[Verdict]) -> list[Verdict]:
    """One seat's verdicts on its cards, each with only the cost that no other already bears.

    Mistakes are charged first, the costliest first. A card is charged only for tricks that were
    missed after it was played, and only for the part of its chance that has not been charged yet.
    """
    uncharged = {each.move_index: each.missed for each in decisions}
    lost: list[list[Interval]] = [[] for _ in Suit]
    charged = []
    for verdict in sorted(verdicts, key=lambda each: (not each.mistake, -each.cost)):
        cost = verdict.cost
        if cost > 0:
            so_far = [index for index in uncharged if index <= verdict.move_index]
            cost = min(cost * _add_losses(lost, verdict.by_suit), *(uncharged[at] for at in so_far))
            cost = _round(cost) if verdict.mistake else cost
            for index in so_far:
                uncharged[index] = max(0, uncharged[index] - cost)
        charged.append(verdict._replace(cost=cost))
    return charged


def mistakes_of(verdicts: Iterable[Verdict]) -> tuple[Mistake, ...]:
    """In the order of play, each with its charge as its cost."""
    in_order = sorted(verdicts, key=lambda each: each.move_index)
    return tuple(replace(v.mistake, cost=_round(v.cost)) for v in in_order if v.mistake)


def costliest(mistakes: Iterable[Mistake]) -> tuple[Mistake, ...]:
    """Those that a review lists."""
    large = (each for each in mistakes if each.cost >= SMALLEST_COST)
    return tuple(sorted(large, key=lambda each: (-each.cost, each.index))[:MOST_MISTAKES])


def fit_to_deal(
    reviews: Sequence[SeatReview], contract: Announcement, taken: int
) -> list[SeatReview]:
    """One seat's reviews of a deal, with any passes first, sharing the tricks that it missed.

    Passes are reviewed apart from their deal, and so can only be fitted to it when they are read.
    That also fits the reviews of earlier releases. Reviews that fit already are left as they are.
    """
    left = _tenths(tricks_missed(contract, taken))
    # A better announcement can add only the tricks that par leaves, with or without the draws.
    par, draws = reviews[-1].par, contract.sign * (reviews[-1].draws - reviews[-1].call_draws)
    pars = (taken,) if par is None else (par, par - draws)
    left_in = {Phase.ANNOUNCE: min(_tenths(tricks_missed(contract, each)) for each in pars)}
    # Drawing badly cannot cost more than the draws were worth with these cards.
    if par is not None and reviews[-1].luck is not None:
        left_in[Phase.DRAW] = _tenths(abs(draws))
    # Of several hands that were thrown in, only one could have been played.
    passes = range(len(reviews) - 1)
    best_hand = max(passes, key=lambda at: reviews[at].total_given_away, default=None)

    charges: list[Counter[Phase]] = [Counter() for _ in reviews]
    mistake_costs: list[dict[int, float]] = [{} for _ in reviews]
    for cost, at, phase, mistake in _costs_in_order(reviews):
        charge = min(cost, left) if at not in passes or at == best_hand else 0
        if phase in left_in:
            charge = min(charge, left_in[phase])
            left_in[phase] -= charge
        left -= charge
        charges[at][phase] += charge
        if mistake:
            mistake_costs[at][mistake.index] = charge / 10
    return list(map(_with_charges, reviews, charges, mistake_costs))


def _costs_in_order(reviews: Sequence[SeatReview]) -> list[tuple[int, int, Phase, Mistake | None]]:
    """Each cost in tenths, with its review's index: the costliest mistake first."""
    listed, unlisted = [], []
    for at, review in enumerate(reviews):
        rest = Counter({phase: _tenths(cost) for phase, cost in review.given_away})
        for mistake in review.mistakes:
            listed.append((_tenths(mistake.cost), at, mistake.phase, mistake))
            rest[mistake.phase] -= _tenths(mistake.cost)
        unlisted += [(cost, at, phase, None) for phase, cost in (+rest).items()]
    return [*sorted(listed, key=lambda each: -each[0]), *unlisted]


def _with_charges(
    review: SeatReview, charges: Counter[Phase], mistake_costs: dict[int, float]
) -> SeatReview:
    mistakes = (replace(each, cost=mistake_costs[each.index]) for each in review.mistakes)
    review = replace(review, mistakes=tuple(m for m in mistakes if m.cost >= SMALLEST_COST))
    if review.luck is None:
        return review
    luck = review.luck - review.call_cost + charges[Phase.ANNOUNCE] / 10
    review = replace(review, luck=_round(luck), given_away=_phases(charges))
    return _credit_draws(review, review.call_draws)


def _credit_draws(review: SeatReview, tricks: float) -> SeatReview:
    """Move so much of the announcement's charge from the cards to the draws.

    A call that wastes the seat's draws, or fails to avoid the others', says nothing of its cards.
    """
    assert review.luck is not None
    as_played = _round(review.draws - review.call_draws)
    credit = min(tricks, review.call_cost)
    if as_played < 0:
        # A better call can avoid what the others' draws cost, but cannot turn it into a gain.
        credit = min(credit, _round(-as_played - dict(review.given_away).get(Phase.DRAW, 0)))
    credit = max(0, credit)
    luck = _round(review.luck + review.call_draws - credit)
    return replace(review, luck=luck, draws=_round(as_played + credit), call_draws=credit)


def _add_losses(lost: list[list[Interval]], by_suit: Sequence[Interval]) -> float:
    """Add a card's losses to `lost`, and return the share of them that was not there yet."""
    whole = new = 0.0
    for intervals, (worse, better) in zip(lost, by_suit, strict=True):
        if better > worse:
            before = _length(intervals)
            intervals.append((worse, better))
            whole, new = whole + better - worse, new + _length(intervals) - before
    return new / whole if whole else 1


def _length(intervals: Iterable[Interval]) -> float:
    """The length of their union."""
    length, reached = 0.0, float("-inf")
    for start, end in sorted(intervals):
        length += max(0, end - max(start, reached))
        reached = max(reached, end)
    return length


def _phases(tenths: Counter[Phase]) -> tuple[tuple[Phase, float], ...]:
    return tuple((phase, tenths[phase] / 10) for phase in Phase if tenths[phase])


def _tenths(tricks: float) -> int:
    return round(10 * tricks)


def _round(tricks: float) -> float:
    return _tenths(tricks) / 10
