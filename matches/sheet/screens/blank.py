"""A sheet that no match stands behind yet, for a device to start without the server."""

from uuid import UUID

from matches.models import Access, Match, Role, Seat
from matches.rules import HouseRules, Standings
from matches.rules.seats import SEATS

from .sheet import Sheet, turn_of

# static/sheet/new.js replaces the id and the names. Names that began alike would be shortened.
BLANK_ID = UUID(int=0)
BLANK_NAMES = tuple(f"{{{seat}}}" for seat in SEATS)
# Saved seats' ids replace these wherever they stand in a step, so no other number may contain one.
BLANK_SEAT_IDS = tuple(900_000_000_000_000 + seat for seat in SEATS)


class BlankSheet(Sheet):
    """It reads no database. Its version is below that of any saved sheet."""

    is_blank = True

    def __init__(self, rules: HouseRules, first_announcer: int) -> None:
        self.match = Match(
            id=BLANK_ID, kind=Match.Kind.SHEET, first_announcer=first_announcer, version=-1
        )
        self.match.rules = self.rules = rules
        self.access, self.keeps = Access(match=self.match, role=Role.KEEP), True
        self.standings = Standings(rules, first_announcer, ())
        self.names, self.seat_ids = list(BLANK_NAMES), BLANK_SEAT_IDS
        self.seats = [Seat(pk=self.seat_ids[s], index=s, name=self.names[s]) for s in SEATS]
        self.turn = turn_of(self.standings, self.seats, first_announcer)
        self.entries, self.invitation = [], None
