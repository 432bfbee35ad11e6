"""What happened since the browser last heard, for `pacing.js` to show one step at a time."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, Self

from matches.rules import Announcement, Card, SeatView
from matches.rules.events import Announced, CardPlayed, Drew, Event, TrickWon
from matches.wording.table import event_text, lot_text

from .draws import Trade, trade_of


class Cursor(NamedTuple):
    """How far a page has got: an entry of the match, and a count of its events."""

    position: int
    events: int

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = re.fullmatch(r"([0-9]{1,6})\.([0-9]{1,3})", text)
        return cls(int(found[1]), int(found[2])) if found else None

    def __str__(self) -> str:
        return f"{self.position}.{self.events}"


class Step(NamedTuple):
    """`kind` is `card`, `trick`, `dealt`, `draw`, `notice`, or `quiet` (only spoken)."""

    kind: str
    text: str = ""
    seat: int | None = None
    card: Card | None = None
    won: int | None = None
    announcement: Announcement | None = None
    trade: Trade | None = None

    @property
    def spoken(self) -> str:
        return f"{self.text} {self.trade.text}" if self.trade else self.text


def steps_since(
    cursor: Cursor | None, position: int, view: SeatView, names: Sequence[str]
) -> list[Step]:
    """`position` is the entry that `view` shows. A page that was just opened has no cursor."""
    if cursor is None:
        if not _is_opening(view):
            return []
        lot = Step("notice", lot_text(view.standings.first_announcer, names, view.seat))
        return [Step("dealt"), lot, *_passes(0, position, view, names), *_events(0, view, names)]
    if cursor.position == position:
        return _events(cursor.events, view, names)
    if cursor.position > position or view.tricks:
        return []
    passes, events = _passes(cursor.position, position, view, names), _events(0, view, names)
    # A page that shows the cards which were thrown in hears of the pas before it loses them.
    if view.standings.rows[cursor.position].announcement is Announcement.PAS:
        return [*passes, Step("dealt"), *events]
    return [Step("dealt"), *passes, *events]


def _is_opening(view: SeatView) -> bool:
    """The match has begun, and the reader has had no part in it yet."""
    standings = view.standings
    return (
        not standings.deals_played
        and not view.tricks
        and not view.own_plays
        and (view.seat is None or not standings.used(view.seat))
    )


def _passes(start: int, position: int, view: SeatView, names: Sequence[str]) -> list[Step]:
    rows = view.standings.rows[start:position]
    return [
        _step(Announced(row.announcer, row.announcement), view, names)
        for row in rows
        if row.announcement is Announcement.PAS and row.number == view.standings.number
    ]


def _events(start: int, view: SeatView, names: Sequence[str]) -> list[Step]:
    steps = []
    # Draws between the other two all look alike, so a run of them is one step.
    for step, run in groupby(_step(event, view, names) for event in view.events[start:]):
        times = len(list(run))
        steps.append(step._replace(text=f"{step.text} ×{times}") if times > 1 else step)
    return steps


def _step(event: Event, view: SeatView, names: Sequence[str]) -> Step:
    text, own = event_text(event, names, view.seat), event.seat == view.seat
    match event:
        case CardPlayed(seat, card):
            return Step("card", text, seat, card=card)
        case TrickWon(seat, count):
            return Step("trick", text, seat, won=count)
        case Announced(seat, announcement):
            shown = not own or announcement is Announcement.PAS
            return Step("notice" if shown else "quiet", text, seat, announcement=announcement)
        case Drew(seat):
            return Step("draw", text, seat, trade=trade_of(event, view.seat))
    return Step("quiet" if own else "notice", text, event.seat)
