"""What happened since the browser last heard, for `pacing.js` to show one cue at a time."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from matches.rules import Announcement, Card, SeatView
from matches.rules.events import Announced, CardPlayed, Drew, Event, TrickWon
from matches.table.cursor import Cursor
from matches.wording.table import event_text, lot_text

from .draws import Trade, trade_of


class Cue(NamedTuple):
    """`kind` is `card`, `trick`, `dealt`, `draw`, `notice`, or `quiet` (only spoken)."""

    kind: str
    text: str = ""
    seat: int | None = None
    card: Card | None = None
    won: int | None = None
    announcement: Announcement | None = None
    trade: Trade | None = None
    # Where a page stands once it has shown this. A reply and the stream may both bring it.
    at: Cursor = Cursor(0, 0)

    @property
    def spoken(self) -> str:
        return f"{self.text} {self.trade.text}" if self.trade else self.text


def cues_since(
    cursor: Cursor | None, position: int, view: SeatView, names: Sequence[str]
) -> list[Cue]:
    """`position` is the entry that `view` shows. A page that was just opened has no cursor."""
    start = Cursor(position, 0)
    dealt = Cue("dealt", at=start)
    if cursor is None:
        if not view.before_first_part:
            return []
        lot = Cue("notice", lot_text(view.standings.first_announcer, names, view.seat))
        return [dealt, lot, *_passes(0, position, view, names), *_events(start, view, names)]
    if cursor.position == position:
        return _events(cursor, view, names)
    if cursor.position > position or view.tricks:
        return []
    passes, events = _passes(cursor.position, position, view, names), _events(start, view, names)
    # A page that shows the cards which were thrown in hears of the pas before it loses them.
    if view.standings.rows[cursor.position].announcement is Announcement.PAS:
        return [*passes, dealt, *events]
    return [dealt, *passes, *events]


def _passes(start: int, position: int, view: SeatView, names: Sequence[str]) -> list[Cue]:
    rows = enumerate(view.standings.rows[start:position], start)
    return [
        _cue(Announced(row.announcer, row.announcement), view, names)._replace(at=Cursor(entry, 1))
        for entry, row in rows
        if row.announcement is Announcement.PAS and row.number == view.standings.number
    ]


def _events(start: Cursor, view: SeatView, names: Sequence[str]) -> list[Cue]:
    cues, (position, count) = [], start
    # Draws between the other two all look alike, so a run of them is one cue.
    for cue, run in groupby(_cue(event, view, names) for event in view.events[count:]):
        times = len(list(run))
        count += times
        text = f"{cue.text} ×{times}" if times > 1 else cue.text
        cues.append(cue._replace(text=text, at=Cursor(position, count)))
    return cues


def _cue(event: Event, view: SeatView, names: Sequence[str]) -> Cue:
    text, own = event_text(event, names, view.seat), event.seat == view.seat
    match event:
        case CardPlayed(seat, card):
            return Cue("card", text, seat, card=card)
        case TrickWon(seat, count):
            return Cue("trick", text, seat, won=count)
        case Announced(seat, announcement):
            shown = not own or announcement is Announcement.PAS
            return Cue("notice" if shown else "quiet", text, seat, announcement=announcement)
        case Drew(seat):
            return Cue("draw", text, seat, trade=trade_of(event, view.seat))
    return Cue("quiet" if own else "notice", text, event.seat)
