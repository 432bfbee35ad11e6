"""The little that a preview says of each match."""

from datetime import datetime
from typing import Any, NamedTuple, Self

from matches.models import Match

from .copies import Copy


class Glance(NamedTuple):
    totals_by_name: list[tuple[str, int]]
    deals_played: int
    started_at: datetime | None

    @classmethod
    def of_copy(cls, copy: Copy) -> Self:
        totals = list(zip(copy.sheet.players, copy.standings.totals, strict=True))
        return cls(totals, copy.standings.deals_played, copy.sheet.started_at)

    @classmethod
    def of_match(cls, match: Match) -> Self:
        totals = [(seat.name, seat.total) for seat in match.seats.all()]
        return cls(totals, match.deals_played, match.started_at)

    @classmethod
    def from_json(cls, source: dict[str, Any]) -> Self:
        started_at = source["started_at"] and datetime.fromisoformat(source["started_at"])
        return cls(source["totals_by_name"], source["deals_played"], started_at)

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"started_at": self.started_at and self.started_at.isoformat()}
