"""Draws from one seat's side of the table."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from matches.rules import Draw, SeatView, events
from matches.wording.table import event_text, trade_text


class Trade(events.Trade):
    """With its sentence, for the templates."""

    @property
    def text(self) -> str:
        return trade_text(self.lost, self.got)


class DrawLine(NamedTuple):
    """A run of draws between two players. Only those two have its `trades`."""

    text: str
    times: int
    trades: list[Trade]


class Source(NamedTuple):
    name: str
    cards: int
    moves: list[Draw]


def trade_of(draw: events.Drew, seat: int | None) -> Trade | None:
    trade = draw.trade_for(seat)
    return Trade(*trade) if trade else None


def draw_lines(view: SeatView, names: Sequence[str]) -> list[DrawLine]:
    lines = []
    for _pair, group in groupby(view.draws, key=lambda draw: (draw.seat, draw.source)):
        draws = list(group)
        trades = [trade for draw in draws if (trade := trade_of(draw, view.seat))]
        lines.append(DrawLine(event_text(draws[0], names, view.seat), len(draws), trades))
    return lines


def draw_sources(view: SeatView, names: Sequence[str]) -> list[Source]:
    """Whom the seat on turn may draw from, and in which suits."""
    moves = [move for move in view.legal_moves if isinstance(move, Draw)]
    return [
        Source(names[owed.source], owed.cards, [m for m in moves if m.source == owed.source])
        for owed in view.own_entitlements
    ]
