"""What one reader is shown of the other people at the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from matches.core.live.absence import IDLE_AFTER, idle_at, is_gone, is_idle
from matches.models import Access, Seat, SeatClaim, SeatRequest
from matches.table.event_messages import last_event_id
from matches.table.state import Shown, Table, claim_of
from matches.wording.friends import REACTIONS, Happening, describe_happening


class Asking(NamedTuple):
    id: int
    code: int
    text: str


def describe_request(
    request: SeatRequest | None, seats: Sequence[Seat], reader: int | None
) -> Asking | None:
    if request is None:
        return None
    names = {"name": request.name, "former": seats[request.seat].name}
    if request.seat == reader:
        text = _("Is this you? Another browser asks for your seat.")
    elif request.name == names["former"]:
        text = _("Someone is asking to play on as %(name)s.") % names
    elif names["former"]:
        text = _("%(name)s asks to take over from %(former)s.") % names
    else:
        text = _("%(name)s asks for the empty seat.") % names
    return Asking(request.pk, request.code, text)


class Minute(NamedTuple):
    """The time that the reader has left to tap something, in whole seconds."""

    ends_at: int
    length: int


@dataclass(frozen=True)
class Friends:
    table: Table
    access: Access
    shown: Shown

    reactions = REACTIONS

    @property
    def holds_others_up(self) -> bool:
        """Someone has gone on to the next deal, which waits for this reader."""
        return bool(self.shown.waiting)

    @property
    def waiting(self) -> list[str]:
        return [self.table.names[seat] for seat in self.shown.waiting]

    @cached_property
    def is_away(self) -> bool:
        """A bot stands in for the reader, who can take the cards back from it."""
        seat = self.access.seat
        if seat is None or self.table.match.is_over or self.joins_next_deal:
            return False
        return self.table.seats[seat].away

    @property
    def joins_next_deal(self) -> bool:
        return self.access.seat is not None and self.access.plays_from > self.table.position

    @property
    def claim(self) -> SeatClaim | None:
        return claim_of(self.access)

    @property
    def awaited(self) -> Seat | None:
        """The other person who is on turn, unless the reader is still at a result."""
        on_turn = self.table.seat_on_turn
        if on_turn is None or on_turn.bot_level or on_turn.index == self.access.seat:
            return None
        return None if self.shown.is_result or self.table.match.is_over else on_turn

    @cached_property
    def absent(self) -> Seat | None:
        """The person whom the reader may replace with a bot."""
        awaited = None if self.access.seat is None else self.awaited
        return awaited if awaited and (is_gone(awaited) or is_idle(self.table.match)) else None

    @cached_property
    def minute(self) -> Minute | None:
        """While the reader is on turn, and there is someone who could lose patience."""
        table, seat = self.table, self.access.seat
        if seat is None or table.deal.turn != seat or table.match.is_over or self.joins_next_deal:
            return None
        if all(each.bot_level for each in table.seats if each.index != seat):
            return None
        return Minute(int(idle_at(table.match).timestamp()), IDLE_AFTER.seconds)

    @property
    def now(self) -> int:
        """A phone's own clock may be wrong."""
        return int(timezone.now().timestamp())

    @cached_property
    def asking(self) -> Asking | None:
        return describe_request(self.shown.seat_request, self.table.seats, self.access.seat)

    @property
    def rematch_news(self) -> str:
        match, asker = self.table.match, self.table.match.rematch_by
        if match.rematch_id is None or asker is None:
            return ""
        is_you = asker == self.access.seat
        return describe_happening(Happening.REMATCH, self.table.names[asker], "", is_you=is_you)

    @property
    def last_event_id(self) -> str:
        return last_event_id(self.table.match, self.table.seats)
