"""Draws from one seat's side of the table."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from matches.rules import Card, Draw, SeatView
from matches.rules.events import Drew
from matches.wording.table import event_text, trade_text


class Trade(NamedTuple):
    """What left the seat's hand and what came in; the same card if it came back."""

    lost: Card
    got: Card

    @property
    def came_back(self) -> bool:
        return self.lost == self.got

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


def trade_of(draw: Drew, seat: int | None) -> Trade | None:
    if draw.exchange is None:
        return None
    given, received = draw.exchange
    return Trade(given, received) if draw.seat == seat else Trade(received, given)


def own_draws(view: SeatView) -> list[Trade]:
    """The draws that changed the seat's hand."""
    trades = (trade_of(draw, view.seat) for draw in view.draws)
    return [trade for trade in trades if trade and not trade.came_back]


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
        for owed in view.owed
        if owed.by == view.seat
    ]
