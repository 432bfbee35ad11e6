"""Loading how matches stand, for the statistics and the summary."""

from typing import NamedTuple

from django.db.models import prefetch_related_objects

from matches.models import Deal, Match, Notebook, Seat
from matches.models.match import RULE_COLUMNS, rules_from
from matches.rules import Standings

from .kinds import Kind, kind_of

# The match's access, and the seat's name, bot level, `away`, total and place.
SeatResult = tuple[int, str, str, bool, int, int | None]


class Sheet(NamedTuple):
    match: Match
    standings: Standings
    deals: list[Deal]


def load_results(notebook: Notebook | None) -> list[SeatResult]:
    """The seats of the matches that count. One query."""
    if notebook is None:
        return []
    seats = Seat.objects.filter(
        match__accesses__notebook=notebook, match__taken_back=False, place__isnull=False
    ).exclude(match__purpose=Match.Purpose.RETRY)
    columns = ("match__accesses", "name", "bot_level", "away", "total", "place")
    return list(seats.order_by().values_list(*columns))


def load_unusual_kinds(notebook: Notebook | None) -> dict[int, Kind]:
    """By access, for all but whole matches under the default rules. One query."""
    if notebook is None:
        return {}
    default = Match(status=Match.Status.FINISHED)
    usual = {column: getattr(default, column) for column in ("status", *RULE_COLUMNS)}
    over = [Match.Status.FINISHED, Match.Status.ENDED_EARLY]
    matches = Match.objects.filter(accesses__notebook=notebook, status__in=over).exclude(**usual)
    rows = matches.values_list("accesses", "status", "deals_played", *RULE_COLUMNS)
    return {
        access: kind_of(rules_from(*columns), None if status == default.status else deals)
        for access, status, deals, *columns in rows
    }


def load_sheet(match: Match) -> Sheet:
    prefetch_related_objects([match], "seats")
    return Sheet(match, match.load_standings(), list(match.deals.all()))
