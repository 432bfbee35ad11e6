"""What is stored. Rows that follow from others are rewritten with their cause."""

from .access import Access, Link, Role
from .deal import Deal, DealSeat, DrawEntitlement
from .live import Hint, Notice, Presence
from .match import Match, Receipt, Seat
from .notebook import Device, Notebook, Player
from .review import Review, ReviewSlice
from .upload import Upload
from .usage import Usage

__all__ = [
    "Access",
    "Deal",
    "DealSeat",
    "Device",
    "DrawEntitlement",
    "Hint",
    "Link",
    "Match",
    "Notebook",
    "Notice",
    "Player",
    "Presence",
    "Receipt",
    "Review",
    "ReviewSlice",
    "Role",
    "Seat",
    "Upload",
    "Usage",
]
