"""What happened since the page's cursor, for `pacing.js` to show one cue at a time."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from matches.rules import Announcement, SeatView
from matches.rules.cards import Cards
from matches.rules.events import Announced, CardPlayed, Drew, Event, Started, TrickWon
from matches.table.cursor import Cursor
from matches.wording.draws import describe_drawn, describe_reason
from matches.wording.table import claim_text, event_text, lot_text

from .draws import Trade, trade_of
from .hand import in_order


class Cue(NamedTuple):
    """`kind`: `card`, `trick`, `dealt`, `kupon`, `draw`, `claim`, `notice` or `quiet` (spoken)."""

    kind: str
    text: str = ""
    seat: int | None = None
    cards: Cards = ()
    won: int | None = None
    announcement: Announcement | None = None
    # Who was drawn from.
    source: int | None = None
    trade: Trade | None = None
    # Why there is a draw.
    reason: str = ""
    # Where a page stands once it has shown this. A reply and the stream may both bring it.
    at: Cursor = Cursor(0, 0)


def cues_since(
    cursor: Cursor | None, position: int, view: SeatView, names: Sequence[str], claim: Cursor | None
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
        cues = _events(cursor, view, names)
        if claim and claim.position == position and cursor <= claim:
            return sorted([*_claim(claim, view, names), *cues], key=lambda cue: cue.at)
        return cues
    if cursor.position > position or view.tricks:
        return []
    passes, events = _passes(cursor.position, position, view, names), _events(start, view, names)
    # A page that still shows the cards which were thrown in gets the pas before the new cards.
    if view.standings.rows[cursor.position].announcement is Announcement.PAS:
        return [*passes, dealt, *events]
    return [dealt, *passes, *events]


def opening_cues(left: Cursor, position: int, view: SeatView, names: Sequence[str]) -> list[Cue]:
    """For a page that is opened before its player's first card: what came after `left`."""
    if left.position == position and left.events:
        return _events(left, view, names)
    start = Cursor(position, 0)
    missed = [*_passes(0, position, view, names), *_events(start, view, names)]
    return [Cue("dealt", at=start), *missed] if missed else []


def _claim(claim: Cursor, view: SeatView, names: Sequence[str]) -> list[Cue]:
    """The others are shown the claimer's cards before their own are played for them."""
    plays = [event for event in view.events[claim.events :] if isinstance(event, CardPlayed)]
    if not plays or (seat := plays[0].seat) == view.seat:
        return []
    cards = in_order(tuple(play.card for play in plays if play.seat == seat))
    at = claim._replace(events=claim.events + 1)
    return [Cue("claim", claim_text(names[seat], len(cards)), seat, cards, at=at)]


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
    for event, run in groupby(view.events[count:]):
        times = len(list(run))
        count += times
        cues.append(_cue(event, view, names, times)._replace(at=Cursor(position, count)))
    return cues


def _cue(event: Event, view: SeatView, names: Sequence[str], times: int = 1) -> Cue:
    text, own = event_text(event, names, view.seat), event.seat == view.seat
    match event:
        case CardPlayed(seat, card):
            return Cue("card", text, seat, (card,))
        case TrickWon(seat, count):
            return Cue("trick", text, seat, won=count)
        case Announced(seat, announcement):
            shown = not own or announcement is Announcement.PAS
            return Cue("notice" if shown else "quiet", text, seat, announcement=announcement)
        case Started(seat) if not own:
            return Cue("kupon", text, seat)
        case Drew(seat, source):
            trade = trade_of(event, names, view.seat)
            text = trade.text if trade else describe_drawn(event, times, names, view.seat)
            reason = "" if own else describe_reason(view.standings.last_played, view.seat)
            return Cue("draw", text, seat, source=source, trade=trade, reason=reason)
    return Cue("quiet" if own else "notice", text, event.seat)
