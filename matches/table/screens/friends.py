"""What one reader is shown of the other people at the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from matches.core.live.absence import IDLE_AFTER, idle_at, is_absent
from matches.models import Access, Match, Seat, SeatClaim, SeatRequest
from matches.table.event_messages import last_event_id, last_event_id_before_leaving
from matches.table.state import Shown, Table, claim_of, missing_votes, open_votes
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


class Proposal(NamedTuple):
    """An open proposal to change the pace, as one player sees it."""

    pace: Match.Pace
    text: str
    has_agreed: bool
    needs_answer: bool


def describe_proposal(match: Match, seats: Sequence[Seat], reader: int | None) -> Proposal | None:
    if reader is None or not (votes := open_votes(match)):
        return None
    missing, has_agreed = missing_votes(match, seats), reader in votes
    if match.is_correspondence:
        pace, asking = Match.Pace.LIVE, _("%(name)s proposes to play on together, now.")
        waiting = _("Waiting ten minutes for an answer from: %(names)s")
        alone = _("Play on together, now?")
    else:
        pace, asking = Match.Pace.CORRESPONDENCE, _("%(name)s proposes to play on over days.")
        waiting = _("Waiting for an answer from: %(names)s")
        alone = _("Nobody else is answering. Play on over days?")
    template = asking if not has_agreed else waiting if missing else alone
    text = template % {"name": seats[votes[0]].name, "names": ", ".join(map(str, missing))}
    return Proposal(pace, text, has_agreed, needs_answer=not (has_agreed and missing))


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
    def has_stand_in(self) -> bool:
        return self.access.seat is not None and self.table.seats[self.access.seat].away

    @cached_property
    def is_due(self) -> bool:
        """The table waits for the reader's move, even if they are still at a result."""
        seat = self.access.seat
        is_on_turn = seat is not None and self.table.deal.turn == seat
        return is_on_turn and not self.table.match.is_over and not self.has_stand_in

    @cached_property
    def other_tables(self) -> list[UUID]:
        """Those that wait for the reader, the longest wait first."""
        seats = Access.objects.awaited().filter(notebook=self.access.notebook_id)
        return list(seats.exclude(match=self.table.match).values_list("match", flat=True))

    @cached_property
    def may_leave(self) -> bool:
        """Whoever leaves a running live table is soon away, so it offers no other."""
        match = self.table.match
        return self.access.seat is not None and (match.is_correspondence or match.is_over)

    @cached_property
    def proposal(self) -> Proposal | None:
        return describe_proposal(self.table.match, self.table.seats, self.access.seat)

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
        return awaited if awaited and is_absent(self.table.match, awaited) else None

    @cached_property
    def minute(self) -> Minute | None:
        """While the reader is on turn, and there is someone who could lose patience."""
        table, seat = self.table, self.access.seat
        if not self.is_due or table.match.is_correspondence:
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
        """A page that opens is told of the events after it."""
        match, seats, seat = self.table.match, self.table.seats, self.access.seat
        if match.is_correspondence and seat is not None and not self.access.is_archived:
            return last_event_id_before_leaving(match, seats[seat]) or last_event_id(match, seats)
        return last_event_id(match, seats)
