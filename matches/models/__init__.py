"""What is stored. Rows that follow from others are rewritten with their cause."""

from .access import Access, Link, SeatClaim, SeatRequest
from .daily import Daily, DailyAttempt
from .deal import Deal, DealRuling, DealSeat, DrawEntitlement
from .evening import Evening, Guest, Round
from .group import Group, Member
from .imports import Import, ImportItem
from .live import Hint, Notification, Presence, TableEvent
from .match import IdempotencyKey, Match, Role, Seat
from .notebook import Device, Notebook
from .player import Player
from .practice import PuzzleAnswer, Retry
from .push import PushState, PushSubscription, VapidKey
from .rate_limit import RateLimitCounter
from .review import Review, ReviewSlice

__all__ = [
    "Access",
    "Daily",
    "DailyAttempt",
    "Deal",
    "DealRuling",
    "DealSeat",
    "Device",
    "DrawEntitlement",
    "Evening",
    "Group",
    "Guest",
    "Hint",
    "IdempotencyKey",
    "Import",
    "ImportItem",
    "Link",
    "Match",
    "Member",
    "Notebook",
    "Notification",
    "Player",
    "Presence",
    "PushState",
    "PushSubscription",
    "PuzzleAnswer",
    "RateLimitCounter",
    "Retry",
    "Review",
    "ReviewSlice",
    "Role",
    "Round",
    "Seat",
    "SeatClaim",
    "SeatRequest",
    "TableEvent",
    "VapidKey",
]
