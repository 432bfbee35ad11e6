"""What is stored. Rows that follow from others are rewritten with their cause."""

from .access import Access, FormerLink, Link, Role, SeatClaim, SeatRequest
from .daily import Daily, DailyAttempt
from .deal import Deal, DealSeat, DrawEntitlement
from .export import Export, ExportPart
from .group import Attendee, Evening, Group, Member, Regular
from .job import Job, Merge, Stage
from .live import Callout, Hint, Notice, Presence
from .match import Match, Receipt, Seat
from .notebook import Device, Notebook, Player
from .person import Person, Spelling
from .practice import PuzzleAnswer, Retry
from .review import Review, ReviewSlice
from .spare_copy import SpareCopy
from .upload import Upload, UploadChunk, UploadedCompany, UploadedMatch
from .usage import Usage

__all__ = [
    "Access",
    "Attendee",
    "Callout",
    "Daily",
    "DailyAttempt",
    "Deal",
    "DealSeat",
    "Device",
    "DrawEntitlement",
    "Evening",
    "Export",
    "ExportPart",
    "FormerLink",
    "Group",
    "Hint",
    "Job",
    "Link",
    "Match",
    "Member",
    "Merge",
    "Notebook",
    "Notice",
    "Person",
    "Player",
    "Presence",
    "PuzzleAnswer",
    "Receipt",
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
    "Upload",
    "UploadChunk",
    "UploadedCompany",
    "UploadedMatch",
    "Usage",
]
