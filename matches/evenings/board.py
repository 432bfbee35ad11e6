"""What the board on the television shows, and the podium."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple, TypeVar

from matches.wording.alphabet import alphabetical

from .screens import shortened
from .standings import Standing
from .state import EveningState, RoundState, TableState

T = TypeVar("T")

# The most on one page that can still be read from across a room.
_ROWS_ON_A_PAGE = 15
_TABLES_ON_A_PAGE = 6
# So many tables are drawn smaller, to spare them a second page.
_TABLES_WITHOUT_PAGING = 9
_RESTING_ON_A_PAGE = 4
# About so many letters of a name fit in a row of the standings, and on the narrowest card.
_ROOM_IN_A_ROW, _ROOM_IN_A_CARD = 15, 12
_ROWS_IN_ONE_COLUMN = 8
_PODIUM_PLACES = 3
_NAMES_ON_A_STEP = 3


class Row(NamedTuple):
    standing: Standing
    name: str
    # Until their first result, people find their table's number here.
    table: int | None


class Seat(NamedTuple):
    name: str
    total: int
    has_won: bool
    calls_first: bool


class Card(NamedTuple):
    table: TableState
    seats: list[Seat]


class Step(NamedTuple):
    """One place on the podium. Of many who share it, `others` are counted and not named."""

    place: int
    points: int
    names: list[str]
    others: int


def podium(standings: Sequence[Standing]) -> list[Step]:
    """Two who share first place leave the second step empty."""
    steps = []
    for place, equals in groupby(standings, lambda standing: standing.place):
        if place and place <= _PODIUM_PLACES:
            rows = list(equals)
            names = [row.name for row in rows[:_NAMES_ON_A_STEP]]
            steps.append(Step(place, rows[0].points, names, len(rows) - len(names)))
    return steps


def board_context(state: EveningState) -> dict[str, Any]:
    shown = None if state.is_over else _round_shown(state)
    everyone = frozenset([*(row.name for row in state.standings), *_seated(shown)])
    cards = [_card(table, shortened(everyone, _ROOM_IN_A_CARD)) for table in _tables(shown)]
    short, seated = shortened(everyone, _ROOM_IN_A_ROW), _seated(shown)
    placed = [row for row in state.standings if row.place]
    unplaced = sorted(state.standings[len(placed) :], key=lambda row: alphabetical(row.name))
    rows = [Row(row, short[row.name], seated.get(row.name)) for row in (*placed, *unplaced)]
    resting = [name for name in shown.sitting_out if name in state.here] if shown else []
    fits = len(cards) <= _TABLES_WITHOUT_PAGING
    tables_on_a_page = _TABLES_WITHOUT_PAGING if fits else _TABLES_ON_A_PAGE
    return {
        "state": state,
        "evening": state.evening,
        "stage": "over" if state.is_over else "playing" if shown else "arriving",
        "round": shown,
        "row_pages": _pages(rows, _ROWS_ON_A_PAGE),
        "card_pages": _pages(cards, tables_on_a_page),
        "resting_pages": _pages([short.get(name, name) for name in resting], _RESTING_ON_A_PAGE),
    }


def printout_context(state: EveningState) -> dict[str, Any]:
    """A long list of standings is printed in two columns."""
    count = len(state.standings)
    columns = _pages(state.standings, max(ceil(count / 2), _ROWS_IN_ONE_COLUMN))
    return {"state": state, "evening": state.evening, "row_columns": columns}


def _round_shown(state: EveningState) -> RoundState | None:
    """The latest round stays up with its results until the next one starts."""
    if not state.running:
        return state.current
    return next(each for each in state.rounds if each.number == state.running[-1].round_number)


def _tables(shown: RoundState | None) -> list[TableState]:
    return shown.tables if shown else []


def _seated(shown: RoundState | None) -> dict[str, int]:
    return {name: table.number for table in _tables(shown) for name in table.played.people}


def _card(table: TableState, short: dict[str, str]) -> Card:
    caller = None if table.match.deals_played or table.match.is_over else table.played.first_caller
    seats = [
        Seat(short[name], total, place == 1, seat == caller)
        for seat, (name, total, place) in enumerate(table.played.seats)
    ]
    return Card(table, seats)


def _pages(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few pages as will do, about equally full."""
    if not items:
        return []
    size = ceil(len(items) / ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]
