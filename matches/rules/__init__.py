"""The game in plain Python. Values are immutable; a move gives a new one or raises."""

from .announcements import Announcement
from .cards import Card, Suit
from .deal import Deal
from .dealing import Dealt
from .errors import Fault, IllegalError, RuleError, UnreadableError
from .games import Game
from .house import Contracts, HouseRules, Kupon, Leader, MustBeat, Passes, Rotation, Targets
from .moves import Announce, Bury, Draw, Move, Play, Start, Stop, Swap, parse_move
from .standings import Entitlement, Line, Standings
from .view import Phase, SeatView

__all__ = [
    "Announce",
    "Announcement",
    "Bury",
    "Card",
    "Contracts",
    "Deal",
    "Dealt",
    "Draw",
    "Entitlement",
    "Fault",
    "Game",
    "HouseRules",
    "IllegalError",
    "Kupon",
    "Leader",
    "Line",
    "Move",
    "MustBeat",
    "Passes",
    "Phase",
    "Play",
    "Rotation",
    "RuleError",
    "SeatView",
    "Standings",
    "Start",
    "Stop",
    "Suit",
    "Swap",
    "Targets",
    "UnreadableError",
    "parse_move",
]
