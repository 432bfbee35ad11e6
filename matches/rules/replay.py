"""A whole match, judged from its entries."""

from collections.abc import Iterable
from typing import NamedTuple

from .deal import Deal
from .dealing import Dealt
from .errors import Fault, IllegalError, RuleError
from .house import HouseRules
from .moves import Move
from .standings import Line, Standings
from .view import Phase


class Played(NamedTuple):
    """An entry played with cards; one kept from real cards is a `Line`."""

    dealt: Dealt
    moves: tuple[Move, ...] = ()


Entry = Line | Played


class MatchState(NamedTuple):
    """Where a match stands. `deal` is the unfinished deal, if that has cards."""

    standings: Standings
    deal: Deal | None = None

    def check_between_deals(self) -> None:
        if self.deal:
            raise IllegalError(Fault.DEAL_UNFINISHED)
        self.standings.check_between_deals()

    def add(self, entry: Entry) -> "MatchState":
        self.check_between_deals()
        if isinstance(entry, Line):
            return MatchState(self.standings.add(entry))
        deal = Deal.begin(self.standings, entry.dealt).apply_all(entry.moves)
        return MatchState(deal.outcome, None if deal.phase is Phase.OVER else deal)


def replay(rules: HouseRules, first_announcer: int, entries: Iterable[Entry]) -> MatchState:
    """Raises a `RuleError` that locates the first fault."""
    state = MatchState(Standings(rules, first_announcer))
    for index, entry in enumerate(entries):
        try:
            state = state.add(entry)
        except RuleError as error:
            error.at(entry=index)
            raise
    return state
