"""The little that a preview says of each match."""

from datetime import datetime
from typing import Any, NamedTuple, Self

from matches.models import Match
from matches.rules import HouseRules

from .copies import Copy


class Glance(NamedTuple):
    totals_by_name: list[tuple[str, int]]
    deals_played: int
    started_at: datetime | None
    rules: HouseRules

    @classmethod
    def of_copy(cls, copy: Copy) -> Self:
        totals = list(zip(copy.sheet.players, copy.standings.totals, strict=True))
        return cls(totals, copy.standings.deals_played, copy.sheet.started_at, copy.sheet.rules)

    @classmethod
    def of_match(cls, match: Match) -> Self:
        totals = [(seat.name, seat.total) for seat in match.seats.all()]
        return cls(totals, match.deals_played, match.started_at, match.rules)

    @classmethod
    def from_json(cls, source: dict[str, Any]) -> Self:
        started_at = source["started_at"] and datetime.fromisoformat(source["started_at"])
        # A preview may have been made by a version that kept no rules here.
        rules = HouseRules.parse(source.get("rules", {}))
        return cls(source["totals_by_name"], source["deals_played"], started_at, rules)

    def as_json(self) -> dict[str, Any]:
        started_at = self.started_at and self.started_at.isoformat()
        return self._asdict() | {"started_at": started_at, "rules": self.rules.as_dict()}
