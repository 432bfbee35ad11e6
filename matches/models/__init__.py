"""What is stored. Rows that follow from others are rewritten with their cause."""

from .access import Access, Link, SeatClaim, SeatRequest
from .daily import Daily, DailyAttempt
from .deal import Deal, DealSeat, DrawEntitlement
from .group import Attendee, Evening, Group, Member, Regular
from .job import Job, Stage
from .live import Hint, Notification, Presence, TableEvent
from .match import IdempotencyKey, Match, Role, Seat
from .notebook import Device, Notebook, Player
from .person import Person, Spelling
from .practice import PuzzleAnswer, Retry
from .rate_limit import RateLimitCounter
from .review import Review, ReviewSlice
from .spare_copy import SpareCopy
from .upload import Upload, UploadChunk, UploadedCompany, UploadedMatch

__all__ = [
    "Access",
    "Attendee",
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
    "Person",
    "Player",
    "Presence",
    "PuzzleAnswer",
    "RateLimitCounter",
    "Regular",
    "Retry",
    "Review",
    "ReviewSlice",
    "Role",
    "Seat",
    "SeatClaim",
    "SeatRequest",
    "SpareCopy",
    "Spelling",
    "Stage",
    "TableEvent",
    "Upload",
    "UploadChunk",
    "UploadedCompany",
    "UploadedMatch",
]
