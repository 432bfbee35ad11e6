"""Reading a table."""

from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone

from matches import models
from matches.bots import Level
from matches.models import Access, Match, Seat
from matches.rules import Deal, Standings, parse_move

AWAY_AFTER = timedelta(minutes=1)


@dataclass(frozen=True)
class Table:
    """A match with its latest deal: the running one, or the last of a finished match.

    `deal` holds every card. Pages and bots get `deal.view(seat)`.
    """

    match: Match
    seats: tuple[Seat, ...]
    position: int
    deal: Deal
    # Those that the write in hand has just ended, by position. It spares loading them again.
    ended: tuple[tuple[int, Deal], ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def seat_on_turn(self) -> Seat | None:
        return None if self.deal.turn is None else self.seats[self.deal.turn]

    @property
    def bot_on_turn(self) -> Level | None:
        seat = self.seat_on_turn
        return Level(seat.bot_level) if seat and seat.bot_level else None

    def is_alone_with_bots(self, seat: int | None) -> bool:
        return [each.index for each in self.seats if not each.is_bot] == [seat]


def load_table(match: Match) -> Table:
    """The match must have left the seating stage."""
    standings, deals = match.load_sheet()
    position = len(deals) - 1
    return Table(match, match.load_seats(), position, _replay(standings, position, *deals[-1]))


def state_of(match: Match, access: Access) -> str:
    """Rises with every change to what this reader is shown, but for their own kupon swaps."""
    return f"{match.version}.{access.results_seen}"


def free_seats(match: Match) -> list[Seat]:
    """Seats meant for a person that no notebook holds."""
    if match.is_over:
        return []
    held = set(match.accesses.values_list("seat", flat=True))
    return [seat for seat in match.seats.all() if not seat.is_bot and seat.index not in held]


def time_until_away(match: Match) -> timedelta:
    """How much longer the person on turn has before the others may replace them."""
    return max(match.changed_at + AWAY_AFTER - timezone.now(), timedelta())


class Shown(NamedTuple):
    """The deal before one reader: the last result until they tap on, whatever the others do."""

    position: int
    deal: Deal
    is_result: bool = False
    may_follow_rematch: bool = False


def load_shown(table: Table, access: Access) -> Shown:
    now = table.deal.outcome
    if now.last_played and access.results_seen < now.deals_played:
        position = now.rows.index(now.last_played)
        return Shown(position, load_deal(table, position), is_result=True)
    rematch = table.match.rematch_id
    invited = Access.objects.filter(match=rematch, notebook=access.notebook_id) if rematch else ()
    return Shown(table.position, table.deal, may_follow_rematch=bool(invited))


def load_deal(table: Table, position: int) -> Deal:
    if deal := dict((*table.ended, (table.position, table.deal))).get(position):
        return deal
    stored = table.match.deals.values_list("cards", "moves").get(position=position)
    return _replay(table.deal.standings, position, *stored)


def _replay(standings: Standings, position: int, cards: str, moves: str) -> Deal:
    """Only the moves since this process last saw the deal, unless some were taken back."""
    memo = _memo_for(standings.with_lines(standings.lines[:position]), cards)
    lines, (known, deal) = moves.splitlines(), memo.latest
    if lines[: len(known)] != known:
        known, deal = [], memo.as_dealt
    deal = deal.apply_all(map(parse_move, lines[len(known) :]))
    memo.latest = lines, deal
    return deal


class _Memo:
    def __init__(self, before: Standings, cards: str) -> None:
        self.as_dealt = Deal.begin(before, models.Deal(cards=cards).played.dealt)
        self.latest: tuple[list[str], Deal] = [], self.as_dealt


_memo_for = lru_cache(maxsize=512)(_Memo)
