"""The game in plain Python. Values are immutable; a move gives a new one or raises."""

from .announcements import Announcement
from .cards import Card, Dealt, Suit
from .deal import Deal
from .errors import Fault, IllegalError, RuleError, UnreadableError
from .house import HouseRules, MustBeat, Passes
from .moves import Announce, Draw, Move, Play, Start, Stop, Swap, parse_move
from .standings import Entitlement, Line, Standings
from .view import Phase, SeatView

__all__ = [
    "Announce",
    "Announcement",
    "Card",
    "Deal",
    "Dealt",
    "Draw",
    "Entitlement",
    "Fault",
    "HouseRules",
    "IllegalError",
    "Line",
    "Move",
    "MustBeat",
    "Passes",
    "Phase",
    "Play",
    "RuleError",
    "SeatView",
    "Standings",
    "Start",
    "Stop",
    "Suit",
    "Swap",
    "UnreadableError",
    "parse_move",
]
