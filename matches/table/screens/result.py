"""A deal's result, and the end of the match."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matches.core.display.chart import Chart, totals_chart
from matches.rules import Standings
from matches.wording.games import describe_ending
from matches.wording.names import names_for
from matches.wording.outcomes import (
    deal_headline,
    describe_lead,
    describe_own_place,
    match_headline,
)

from .chairs import Chair


class Finisher(NamedTuple):
    """`place` is 0 in a match without a winner."""

    chair: Chair
    place: int


@dataclass(frozen=True)
class DealResult:
    standings: Standings
    names: Sequence[str]
    chairs: Sequence[Chair]
    you: int | None

    @property
    def deal_headline(self) -> str:
        return deal_headline(self.standings.rows[-1], self.names, self.you)

    @property
    def scores(self) -> list[tuple[Chair, int]]:
        scores = self.standings.rows[-1].scores
        assert scores is not None
        return [(chair, scores[chair.seat]) for chair in self.chairs]

    @property
    def ending(self) -> str:
        return describe_ending(self.standings, names_for(self.you, self.names), self.you)

    @property
    def match_headline(self) -> str:
        return match_headline(self.standings, self.names, self.you)

    @property
    def story(self) -> str:
        return self.ending or ("" if self.own_place else describe_lead(self.standings))

    @property
    def own_place(self) -> str:
        return describe_own_place(self.standings, self.you)

    @property
    def is_won(self) -> bool:
        return any(each.place == 1 and each.chair.seat == self.you for each in self.podium)

    @property
    def podium(self) -> list[Finisher]:
        """Best first."""
        places = self.standings.places if self.standings.can_be_decided else (0, 0, 0)
        finishers = (Finisher(chair, places[chair.seat]) for chair in self.chairs)
        return sorted(finishers, key=lambda each: each.place)

    @property
    def chart(self) -> Chart | None:
        return totals_chart(self.standings, names_for(self.you, self.names))
