"""Loading how a match stands, for its summary."""

from typing import NamedTuple

from django.db.models import prefetch_related_objects

from matches.models import Deal, Match
from matches.rules import Standings


class Sheet(NamedTuple):
    match: Match
    standings: Standings
    deals: list[Deal]


def load_sheet(match: Match) -> Sheet:
    prefetch_related_objects([match], "seats")
    return Sheet(match, match.load_standings(), list(match.deals.prefetch_related("ruling_rows")))
