"""What one reader is told about the other people at the table."""

from dataclasses import dataclass
from math import ceil

from matches.models import Access, Seat
from matches.table.state import Shown, Table, time_until_away


@dataclass(frozen=True)
class Friends:
    table: Table
    access: Access
    shown: Shown

    @property
    def holds_others_up(self) -> bool:
        """The next deal waits for this reader, who is still at the last one's result."""
        table, seat = self.table, self.access.seat
        is_due = seat is not None and table.deal.turn == seat and not table.match.is_over
        return self.shown.is_result and is_due and not table.is_alone_with_bots(seat)

    @property
    def is_away(self) -> bool:
        seat = self.access.seat
        return seat is not None and self.table.seats[seat].away and not self.table.match.is_over

    @property
    def awaited(self) -> Seat | None:
        """The other person whom the reader may come to replace with a bot."""
        seat, turn = self.access.seat, self.shown.deal.turn
        if seat is None or turn in (None, seat) or self.is_away or self.table.match.is_over:
            return None
        on_turn = self.table.seat_on_turn
        return None if on_turn is None or on_turn.bot_level else on_turn

    @property
    def seconds_until_away(self) -> int:
        return ceil(time_until_away(self.table.match).total_seconds())
