"""Reading a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from matches import models
from matches.bots import Level
from matches.core.live.absence import absences_begin, is_absent, is_gone
from matches.models import Access, Match, Seat, SeatClaim, SeatRequest
from matches.rules import Deal, Phase, SeatView, Standings, parse_move

# Whoever agreed to play together any earlier may have left, and would lose their cards to a bot.
LIVE_PROPOSAL_LASTS = timedelta(minutes=10)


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
    """The match must have left the seating stage.

    If it has been written since it was read, it is read again: a page that showed the new cards
    under the old version would have its next tap refused.
    """
    while True:
        seats = match.load_seats()
        standings, entries, (version, seating_version) = match.load_sheet()
        if version <= match.version and seating_version <= match.seating_version:
            position = len(entries) - 1
            return Table(match, seats, position, _replay(standings, position, *entries[-1]))
        match.refresh_from_db()


def state_of(match: Match, access: Access, seats: Sequence[Seat]) -> str:
    """Rises with every change to what this reader is shown, but for their own kupon swaps."""
    now = timezone.now()
    passed = sum(moment <= now for moment in _changes_by_the_clock(match, seats))
    return f"{match.version}.{match.seating_version}.{access.results_seen}.{passed}"


def state_lasts_until(match: Match, seats: Sequence[Seat]) -> datetime | None:
    now = timezone.now()
    return min((each for each in _changes_by_the_clock(match, seats) if each > now), default=None)


def _changes_by_the_clock(match: Match, seats: Sequence[Seat]) -> list[datetime]:
    return [
        *absences_begin(match, seats),
        *filter(None, [match.asked_until, votes_lapse_at(match)]),
    ]


def rules_key(match: Match) -> str:
    """Changes with the match's house rules, and with its pace."""
    return ".".join(map(str, [*match.rules.every_value().values(), match.pace]))


def votes_lapse_at(match: Match) -> datetime | None:
    proposed_at = match.pace_proposed_at if match.is_correspondence else None
    return proposed_at + LIVE_PROPOSAL_LASTS if proposed_at else None


def open_votes(match: Match) -> list[int]:
    """The seats that want the other pace, beginning with the one that proposed it."""
    lapse_at = votes_lapse_at(match)
    if match.is_over or (lapse_at and lapse_at <= timezone.now()):
        return []
    return [int(seat) for seat in match.pace_votes]


def missing_votes(match: Match, seats: Sequence[Seat]) -> list[Seat]:
    """Who has yet to agree. Playing over days takes nothing from the absent, so they need not."""
    votes = open_votes(match)
    people = [seat for seat in seats if not seat.bot_level and seat.index not in votes]
    return [seat for seat in people if match.is_correspondence or not is_absent(match, seat)]


def free_seats(match: Match) -> list[Seat]:
    """Seats meant for a person that no notebook holds."""
    if match.is_over:
        return []
    held = set(match.accesses.values_list("seat", flat=True))
    return [seat for seat in match.seats.all() if not seat.is_bot and seat.index not in held]


def open_requests(match: Match) -> QuerySet[SeatRequest]:
    """Oldest first."""
    return match.seat_requests.filter(answer="", until__gt=timezone.now()).order_by("pk")


def is_vacant(match: Match, seat: Seat) -> bool:
    return not match.accesses.filter(seat=seat.index).exists()


def is_protected_from_stand_in(match: Match, seat: Seat) -> bool:
    """By correspondence, others may give a player's cards to a bot only once a move is overdue."""
    return _is_dealt_by_correspondence(match) and not (seat.away or is_absent(match, seat))


def _is_dealt_by_correspondence(match: Match) -> bool:
    has_cards = match.status in (Match.Status.RUNNING, Match.Status.ENDED_EARLY)
    return match.is_correspondence and has_cards


def others_can_allow(match: Match, seat: Seat) -> bool:
    """Whether a request for the seat is for any player to answer, and not only for its holder."""
    # A bot would finish the deal, so by correspondence a closed page is not enough.
    if _is_dealt_by_correspondence(match):
        return not is_protected_from_stand_in(match, seat) or is_vacant(match, seat)
    # Without scripts no page reports that it is open, so a stand-in is the only sign of absence.
    return is_gone(seat) or (seat.without_scripts and seat.away) or is_vacant(match, seat)


def request_to_answer(match: Match, access: Access, seats: Sequence[Seat]) -> SeatRequest | None:
    """It makes no query unless someone has asked lately."""
    if access.seat is None or not match.asked_until or match.asked_until <= timezone.now():
        return None
    for each in open_requests(match):
        if each.seat == access.seat or others_can_allow(match, seats[each.seat]):
            return each
    return None


def claim_of(access: Access) -> SeatClaim | None:
    """It makes no query unless the reader has lost a seat."""
    return SeatClaim.objects.filter(access=access).first() if access.unseated else None


class Shown(NamedTuple):
    """The deal that one reader is shown. It is the last result, until they tap on from it."""

    position: int
    deal: Deal
    is_result: bool = False
    may_follow_rematch: bool = False
    # The seats that have tapped on from this result, if the next deal waits for the reader.
    waiting: tuple[int, ...] = ()
    seat_request: SeatRequest | None = None

    def view_for(self, access: Access) -> SeatView:
        """A player who joins at the next deal sees this one as a watcher does, until it is over."""
        is_theirs = access.plays_from <= self.position or self.deal.phase is Phase.OVER
        return self.deal.view(access.seat if is_theirs else None)


def load_shown(table: Table, access: Access) -> Shown:
    now, asking = table.deal.outcome, request_to_answer(table.match, access, table.seats)
    if now.last_played and access.results_seen < now.deals_played:
        position = now.rows.index(now.last_played)
        deal, waiting = load_deal(table, position), _waiting_for(table, access.seat)
        return Shown(position, deal, is_result=True, waiting=waiting, seat_request=asking)
    rematch = table.match.rematch_id
    invited = Access.objects.filter(match=rematch, notebook=access.notebook_id) if rematch else ()
    return Shown(table.position, table.deal, may_follow_rematch=bool(invited), seat_request=asking)


def _waiting_for(table: Table, seat: int | None) -> tuple[int, ...]:
    is_due = seat is not None and table.deal.turn == seat and not table.match.is_over
    others = [each.index for each in table.seats if each.index != seat and not each.bot_level]
    # Nobody can have tapped on from a deal that this very write has ended.
    if not is_due or not others or table.ended:
        return ()
    ahead = table.match.accesses.filter(seat__in=others, results_seen=table.match.deals_played)
    return tuple(sorted(each.seat for each in ahead if each.seat is not None))


def load_deal(table: Table, position: int) -> Deal:
    if deal := dict((*table.ended, (table.position, table.deal))).get(position):
        return deal
    stored = table.match.deals.values_list("cards", "moves").get(position=position)
    return _replay(table.deal.standings, position, *stored)


def _replay(standings: Standings, position: int, cards: str, moves: str) -> Deal:
    """Applies only the moves since this process last saw the deal, unless some were undone."""
    cached = _replay_cache_for(standings.with_lines(standings.lines[:position]), cards)
    lines, (known, deal) = moves.splitlines(), cached.latest
    if lines[: len(known)] != known:
        known, deal = [], cached.as_dealt
    deal = deal.apply_all(map(parse_move, lines[len(known) :]))
    cached.latest = lines, deal
    return deal


class _ReplayCache:
    def __init__(self, before: Standings, cards: str) -> None:
        self.as_dealt = Deal.begin(before, models.Deal(cards=cards).played.dealt)
        self.latest: tuple[list[str], Deal] = [], self.as_dealt


_replay_cache_for = lru_cache(maxsize=512)(_ReplayCache)
