"""A review, and the JSON that it is stored as. Stored reviews must stay readable for ever."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from matches.bots.reasons import UNEXPLAINED, Explanation
from matches.rules import Card, Phase, SeatView, parse_move
from matches.rules.seats import BySeat, by_seat

from .decisions import Choice, are_alike

FORMAT = "batak-review/1"
SMALLEST_COST = 0.15  # tricks, for a mistake


@dataclass(frozen=True, slots=True)
class Mistake:
    """`index` is the decision's place in `deal.moves`, and `cost` is in tricks, always above 0.

    In the kupon phase, `chosen` and `preferred` are the four discards, and `index` is the first
    move of the exchange or blind burial. In any other they are moves. An announcement's cost
    includes what it does to the player's later deals.

    `explanation` says why the preferred choice is better, and `others` what each further choice
    costs. Either is `None` where it has not been worked out. Only release 1.1 stored `lines`.
    """

    index: int
    phase: Phase
    chosen: Choice
    preferred: Choice
    cost: float
    lines: Mapping[str, Any] | None = field(default=None, hash=False)
    others: tuple[tuple[Choice, float], ...] | None = None
    explanation: Explanation | None = None

    @property
    def is_explained(self) -> bool:
        return self.explanation not in (None, UNEXPLAINED)

    def is_avoided_by(self, view: SeatView, choice: Choice) -> bool:
        """Whether that choice is about as good as the expert's."""
        margin = min(SMALLEST_COST, self.cost / 2)
        good = [self.preferred, *(other for other, cost in self.others or () if cost < margin)]
        return any(are_alike(view, choice, each) for each in good)

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "index": self.index,
            "phase": self.phase.value,
            "chosen": _write_choice(self.chosen),
            "preferred": _write_choice(self.preferred),
            "cost": self.cost,
        }
        if self.lines:
            data["lines"] = self.lines
        if self.explanation:
            data["explanation"] = self.explanation.as_json()
        if self.others is not None:
            data["others"] = [[_write_choice(other), cost] for other, cost in self.others]
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        chosen, preferred = _read_choice(data["chosen"]), _read_choice(data["preferred"])
        lines, others = data.get("lines"), data.get("others")
        found = Explanation.from_json(data["explanation"]) if "explanation" in data else None
        if others is not None:
            others = tuple((_read_choice(other), cost) for other, cost in others)
        phase = Phase(data["phase"])
        return cls(data["index"], phase, chosen, preferred, data["cost"], lines, others, found)


@dataclass(frozen=True, slots=True)
class SeatReview:
    """`par` is `None` only after a pas. `decisions` counts the times that the seat had a choice.

    `luck` is the cards' part of the score and `draws` the draws' part. `given_away` is what the
    seat's own decisions cost, by phase. `luck` is `None` where it has not been worked out.
    `stand_in` counts the further decisions that a bot made for the seat's player.
    `call_draws` is the part of `call_cost` that `draws` includes; `luck` includes the rest.
    """

    par: float | None
    decisions: int
    mistakes: tuple[Mistake, ...]
    luck: float | None = None
    draws: float = 0
    given_away: tuple[tuple[Phase, float], ...] = ()
    stand_in: int = 0
    call_draws: float = 0

    @property
    def call_cost(self) -> float:
        """What the announcement cost: the cards and the draws were worth that much more."""
        return dict(self.given_away).get(Phase.ANNOUNCE, 0)

    @property
    def total_given_away(self) -> float:
        return sum(tricks for _phase, tricks in self.given_away)

    def as_json(self) -> dict[str, Any]:
        mistakes = [mistake.as_json() for mistake in self.mistakes]
        data: dict[str, Any] = {"par": self.par, "decisions": self.decisions, "mistakes": mistakes}
        if self.luck is not None:
            given_away = {phase.value: tricks for phase, tricks in self.given_away}
            data |= {"luck": self.luck, "draws": self.draws, "given_away": given_away}
        if self.stand_in:
            data["stand_in"] = self.stand_in
        if self.call_draws:
            data["call_draws"] = self.call_draws
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        # A database may reorder an object's keys.
        costs = data.get("given_away", {})
        return cls(
            data["par"],
            data["decisions"],
            tuple(map(Mistake.from_json, data["mistakes"])),
            data.get("luck"),
            data.get("draws", 0),
            tuple((phase, costs[phase]) for phase in Phase if phase in costs),
            data.get("stand_in", 0),
            data.get("call_draws", 0),
        )


@dataclass(frozen=True, slots=True)
class DealReview:
    seats: BySeat[SeatReview]

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "seats": [seat.as_json() for seat in self.seats]}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        if data.get("format") != FORMAT:
            raise ValueError(f"Not a {FORMAT} review.")
        return cls(by_seat(map(SeatReview.from_json, data["seats"])))


class Parts(NamedTuple):
    """A score, split by where it came from. Rounded to a tenth, the parts still add up to it."""

    cards: float
    draws: float
    own_play: float
    # All that is left: the others' errors, and the guesses that happened to come off or not.
    others_play: float


def parts_of(score: int, reviews: Sequence[SeatReview]) -> Parts:
    """`reviews` are one seat's, of the deals and passes that made the score."""
    cards = round(sum(review.luck or 0 for review in reviews), 1)
    draws = round(sum(review.draws for review in reviews), 1)
    own_play = round(-sum(review.total_given_away for review in reviews), 1)
    return Parts(cards, draws, own_play, round(score - cards - draws - own_play, 1))


def _write_choice(choice: Choice) -> str | list[str]:
    return list(map(str, choice)) if isinstance(choice, tuple) else str(choice)


def _read_choice(data: str | list[str]) -> Choice:
    return parse_move(data) if isinstance(data, str) else tuple(map(Card.parse, data))
