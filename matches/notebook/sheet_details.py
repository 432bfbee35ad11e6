"""What a score sheet seldom says of a new match: its date, an early end, and who was a bot."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from matches.bots import Level
from matches.models import Upload
from matches.records.sheet_reading import NOON
from matches.rules.seats import by_seat
from matches.table.actions.opening import BOT_NAMES

from .copies import Copy
from .glances import Glance
from .planning import Group


class Unsaid(NamedTuple):
    """What to ask about the new matches, and the likeliest answers.

    A single match is asked about in any case. Of several, only those that say nothing are.
    """

    matches: int
    undated: int
    day: date
    unfinished: int
    ended_early: bool
    # By name: a level, or blank for a person.
    bots: dict[str, str]


def load_unsaid(upload: Upload) -> Unsaid | None:
    """In the reader's time zone."""
    reading, held = upload.reading, upload.matches.filter(group=Group.NEW)
    new = set(held.values_list("index", flat=True)) if "players" in reading else set()
    if not new:
        return None
    undated, unfinished, ended = (
        new.intersection(reading[key]) for key in ("undated", "unfinished", "ended_early")
    )
    bots = {
        name: level or (Level.CLUB.value if name in BOT_NAMES else "")
        for name, level in reading["players"]
    }
    today = timezone.localdate()
    if len(new) > 1:
        return Unsaid(len(new), len(undated), today, len(unfinished - ended), True, bots)
    glance = Glance.from_json(held.values_list("glance", flat=True).get())
    day = timezone.localdate(glance.started_at) if glance.started_at else today
    bots = {name: bots.get(name, "") for name, _total in glance.totals_by_name}
    return Unsaid(1, 1, day, len(unfinished), bool(ended) or day < today, bots)


def with_details(copy: Copy, index: int, details: Mapping[str, Any], zone: str) -> Copy:
    """`details` is what `SheetDetailsForm` made of the answers."""
    record, is_single = copy.sheet, details["is_single"]
    if details["day"] and (is_single or not record.started_at):
        noon = datetime.combine(date.fromisoformat(details["day"]), NOON, ZoneInfo(zone))
        # A second apart, the matches keep the file's order.
        record = replace(record, started_at=(noon + timedelta(seconds=index)).astimezone(UTC))
    is_ended = details["ended_early"] or (record.ended_early and not is_single)
    record = replace(record, ended_early=is_ended and not copy.standings.finished)
    levels = (
        details["bots"].get(name, level)
        for name, level in zip(record.players, record.bots, strict=True)
    )
    return replace(copy, sheet=replace(record, bots=by_seat(level or None for level in levels)))
