"""Draws from one seat's side of the table."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from matches.rules import Card, Draw, SeatView
from matches.rules.events import Drew
from matches.wording.draws import describe_drawn, describe_trade


class Trade(NamedTuple):
    """What left the reader's hand and what came in, with its sentence."""

    lost: Card
    got: Card
    text: str

    @property
    def came_back(self) -> bool:
        return self.lost == self.got


class DrawLine(NamedTuple):
    """A run of draws between two players. Only those two have its `trades`."""

    text: str
    trades: list[Trade]


class Source(NamedTuple):
    name: str
    cards: int
    moves: list[Draw]


def trade_of(draw: Drew, names: Sequence[str], seat: int | None) -> Trade | None:
    trade = draw.trade_for(seat)
    return Trade(*trade, describe_trade(draw, names, seat)) if trade else None


def draw_lines(view: SeatView, names: Sequence[str]) -> list[DrawLine]:
    lines = []
    for _pair, group in groupby(view.draws, key=lambda draw: (draw.seat, draw.source)):
        draws = list(group)
        trades = [trade for draw in draws if (trade := trade_of(draw, names, view.seat))]
        lines.append(DrawLine(describe_drawn(draws[0], len(draws), names, view.seat), trades))
    return lines


def draw_sources(view: SeatView, names: Sequence[str]) -> list[Source]:
    """Whom the seat on turn may draw from, and in which suits."""
    moves = [move for move in view.legal_moves if isinstance(move, Draw)]
    return [
        Source(names[owed.source], owed.cards, [m for m in moves if m.source == owed.source])
        for owed in view.own_entitlements
    ]
