"""The backup that a server makes by itself on each day that its SQLite database has changed."""

import logging
import math
import shutil
import sqlite3
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from time import monotonic

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.files import locks
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from matches.models import Notification, Presence, PushState, RateLimitCounter

from .database import back_up, backup_folder, is_damaged, open_sqlite, sqlite_file, sqlite_uri

logger = logging.getLogger(__name__)

DAYS_KEPT = 7
_SECONDS_BETWEEN_CHECKS = 60 * 60
# In bytes: what a copy must leave free, so that it never takes the room that moves need.
_RESERVE = 100_000_000
# Health checks, open pages and rate limits write to these even when nobody plays.
_HOUSEKEEPING_MODELS = (Session, Notification, Presence, PushState, RateLimitCounter)
_HOUSEKEEPING_TABLES = {
    "sqlite_sequence",
    *(model._meta.db_table for model in _HOUSEKEEPING_MODELS),
}
# When a seat's last page was closed.
_HOUSEKEEPING_COLUMNS = {"gone_at"}


@dataclass
class DailyBackup:
    """A periodic cleanup that checks at its first call and then hourly, and so at no fixed time."""

    _paused_until: float = -math.inf

    def __call__(self) -> None:
        if connection.vendor != "sqlite" or monotonic() < self._paused_until:
            return
        self._paused_until = monotonic() + _SECONDS_BETWEEN_CHECKS
        try:
            with (settings.DATA_DIR / "backup.lock").open("w") as file:
                if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                    _back_up_if_due(timezone.now().date())
        except (CommandError, OSError, sqlite3.Error) as error:
            logger.error("The daily backup failed, and is tried again in an hour: %s", error)


def _back_up_if_due(today: date) -> None:
    # The copy is checked here before it gets its name. A crash may have left the folder behind.
    drafts = backup_folder() / ".daily-draft"
    shutil.rmtree(drafts, ignore_errors=True)
    if _path(today).exists():
        return
    days = _days_backed_up(before=today)
    if not _holds_anything() or (days and _is_unchanged_since(_path(days[-1]))):
        return
    _check_room()
    try:
        draft = back_up(drafts / "draft.sqlite3", stamp=today.toordinal())
        if is_damaged(draft):
            raise CommandError("The database is damaged. Restore a backup with `batak restore`.")
        draft.replace(_path(today))
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
    for day in _expired([*days, today]):
        _path(day).unlink()


def _path(day: date) -> Path:
    return backup_folder() / f"daily-{day.isoformat()}.sqlite3"


def _days_backed_up(before: date) -> list[date]:
    """Oldest first. A file counts only if its stamp is its name's day, so nobody else's does.

    Later days, from a clock that was ahead, are left alone: they would pass for the newest.
    """
    days = []
    for path in backup_folder().glob("daily-????-??-??.sqlite3"):
        try:
            day = date.fromisoformat(path.stem.removeprefix("daily-"))
            with open_sqlite(path, "ro") as backup:
                (stamp,) = backup.execute("PRAGMA user_version").fetchone()
        except (ValueError, sqlite3.Error):
            continue
        if stamp == day.toordinal() and day < before:
            days.append(day)
    return sorted(days)


def _expired(days: list[date]) -> set[date]:
    """By count and not by age, so that neither a long pause nor a wrong clock expires them all."""
    last_of_month = {(day.year, day.month): day for day in days}
    return set(days[:-DAYS_KEPT]) - set(last_of_month.values())


def _holds_anything() -> bool:
    """A database that was lost and made anew must not take the place of a good copy."""
    query = "SELECT 1 FROM matches_notebook UNION ALL SELECT 1 FROM matches_match LIMIT 1"
    with open_sqlite(sqlite_file(), "rw") as live:
        return bool(live.execute(query).fetchall())


def _is_unchanged_since(backup: Path) -> bool:
    """SQLite compares the rows, so other threads run meanwhile. A copy keeps every rowid."""
    with open_sqlite(sqlite_file(), "rw") as live:
        try:
            live.execute("ATTACH ? AS old", [f"{sqlite_uri(backup)}?mode=ro"])
            tables = "SELECT name, sql FROM {}.sqlite_master WHERE type = 'table'"
            schema = dict(live.execute(tables.format("main")))
            return schema == dict(live.execute(tables.format("old"))) and not any(
                _differs(live, table) for table in schema.keys() - _HOUSEKEEPING_TABLES
            )
        except sqlite3.DatabaseError:
            # One of the two is damaged, and checking a new copy tells which.
            return False


def _differs(live: sqlite3.Connection, table: str) -> bool:
    columns = {name for (name,) in live.execute("SELECT name FROM pragma_table_info(?)", [table])}
    columns -= _HOUSEKEEPING_COLUMNS
    same = " AND ".join(f'a."{name}" IS b."{name}"' for name in ["rowid", *columns])
    query = (
        f'SELECT (SELECT count(*) FROM main."{table}") != (SELECT count(*) FROM old."{table}")'
        f' OR EXISTS (SELECT 1 FROM main."{table}" a WHERE NOT EXISTS'
        f' (SELECT 1 FROM old."{table}" b NOT INDEXED WHERE {same}))'
    )
    return bool(live.execute(query).fetchone()[0])


def _check_room() -> None:
    backup_folder().mkdir(exist_ok=True)
    with open_sqlite(sqlite_file(), "rw") as live:
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        needed = live.execute(size).fetchone()[0] + _RESERVE
    if shutil.disk_usage(backup_folder()).free < needed:
        raise CommandError(f"It needs {needed // 1_000_000} MB free in {backup_folder()}.")
