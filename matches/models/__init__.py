"""What is stored. Rows that follow from others are rewritten with their cause."""

from .access import Access, Link, SeatClaim, SeatRequest
from .daily import Daily, DailyAttempt
from .deal import Deal, DealSeat, DrawEntitlement
from .group import Evening, Group, Member
from .job import Job, Stage
from .live import Hint, Notification, Presence, TableEvent
from .match import IdempotencyKey, Match, Role, Seat
from .notebook import Device, Notebook
from .player import Player
from .practice import PuzzleAnswer, Retry
from .rate_limit import RateLimitCounter
from .review import Review, ReviewSlice
from .spare_copy import SpareCopy
from .upload import Upload, UploadChunk, UploadedCompany, UploadedMatch

__all__ = [
    "Access",
    "Daily",
    "DailyAttempt",
    "Deal",
    "DealSeat",
    "Device",
    "DrawEntitlement",
    "Evening",
    "Group",
    "Hint",
    "IdempotencyKey",
    "Job",
    "Link",
    "Match",
    "Member",
    "Notebook",
    "Notification",
    "Player",
    "Presence",
    "PuzzleAnswer",
    "RateLimitCounter",
    "Retry",
    "Review",
    "ReviewSlice",
    "Role",
    "Seat",
    "SeatClaim",
    "SeatRequest",
    "SpareCopy",
    "Stage",
    "TableEvent",
    "Upload",
    "UploadChunk",
    "UploadedCompany",
    "UploadedMatch",
]
