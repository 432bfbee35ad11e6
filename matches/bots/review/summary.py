"""A review, and the JSON that it is stored as. Stored reviews must stay readable for ever."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from matches.rules import Card, Move, Phase, parse_move
from matches.rules.cards import Cards
from matches.rules.seats import BySeat, by_seat

FORMAT = "batak-review/1"


@dataclass(frozen=True, slots=True)
class Mistake:
    """`index` is the decision's place in `deal.moves`, and `cost` is in tricks, always above 0.

    In the kupon phase, `chosen` and `preferred` are the four discards, and `index` is the first
    move of the exchange or blind burial. In any other they are moves. An announcement's cost
    includes what it does to the player's later deals.
    """

    index: int
    phase: Phase
    chosen: Move | Cards
    preferred: Move | Cards
    cost: float

    def as_json(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "phase": self.phase.value,
            "chosen": _write_choice(self.chosen),
            "preferred": _write_choice(self.preferred),
            "cost": self.cost,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        chosen, preferred = _read_choice(data["chosen"]), _read_choice(data["preferred"])
        return cls(data["index"], Phase(data["phase"]), chosen, preferred, data["cost"])


@dataclass(frozen=True, slots=True)
class SeatReview:
    """`par` is `None` only after a pas. `decisions` counts the times that the seat had a choice."""

    par: float | None
    decisions: int
    mistakes: tuple[Mistake, ...]


@dataclass(frozen=True, slots=True)
class DealReview:
    seats: BySeat[SeatReview]

    def as_json(self) -> dict[str, Any]:
        seats = [
            {
                "par": seat.par,
                "decisions": seat.decisions,
                "mistakes": [mistake.as_json() for mistake in seat.mistakes],
            }
            for seat in self.seats
        ]
        return {"format": FORMAT, "seats": seats}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        if data.get("format") != FORMAT:
            raise ValueError(f"Not a {FORMAT} review.")
        return cls(
            by_seat(
                SeatReview(
                    seat["par"], seat["decisions"], tuple(map(Mistake.from_json, seat["mistakes"]))
                )
                for seat in data["seats"]
            )
        )


def _write_choice(choice: Move | Cards) -> str | list[str]:
    return list(map(str, choice)) if isinstance(choice, tuple) else str(choice)


def _read_choice(data: str | list[str]) -> Move | Cards:
    return parse_move(data) if isinstance(data, str) else tuple(map(Card.parse, data))
