"""Faults of the disk or the database, which are for the host to mend and no fault of the code."""

import errno
import shutil
import sqlite3
from enum import StrEnum

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection


class Outage(StrEnum):
    """The values are what `/health/` answers."""

    FULL = "disk full"
    DISK_ERROR = "disk error"
    READ_ONLY = "database read-only"
    LOCKED = "database locked"
    DAMAGED = "database damaged"
    UNREACHABLE = "no database"


# In bytes. With less, SQLite may fail at any write.
_LEAST_ROOM = 1_000_000
_BY_ERRNO = {errno.ENOSPC: Outage.FULL, errno.EDQUOT: Outage.FULL, errno.EROFS: Outage.DISK_ERROR}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: Outage.FULL,
    sqlite3.SQLITE_IOERR: Outage.DISK_ERROR,
    sqlite3.SQLITE_READONLY: Outage.READ_ONLY,
    sqlite3.SQLITE_BUSY: Outage.LOCKED,
    sqlite3.SQLITE_CORRUPT: Outage.DAMAGED,
    sqlite3.SQLITE_NOTADB: Outage.DAMAGED,
    sqlite3.SQLITE_CANTOPEN: Outage.UNREACHABLE,
}
# By the beginning of PostgreSQL's SQLSTATE.
_BY_SQLSTATE = {
    "53100": Outage.FULL,
    "58030": Outage.DISK_ERROR,
    "25006": Outage.READ_ONLY,
    "42501": Outage.READ_ONLY,  # The user has lost the right to write.
    "55P03": Outage.LOCKED,
    "57014": Outage.LOCKED,  # A statement timeout.
    "40P01": Outage.LOCKED,  # A deadlock.
    "XX001": Outage.DAMAGED,
    "XX002": Outage.DAMAGED,
    "08": Outage.UNREACHABLE,
    "57P": Outage.UNREACHABLE,  # The server is stopping or starting.
}


def outage_behind(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0)
    if not isinstance(error, DatabaseError):
        return None
    if isinstance(error.__cause__, sqlite3.Error):
        outage = _BY_SQLITE_CODE.get(getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF)
        # That is how SQLite reports having no room for the files beside the database.
        may_be_full = outage in (Outage.DISK_ERROR, Outage.UNREACHABLE)
        return Outage.FULL if may_be_full and disk_is_full() else outage
    if state := getattr(error.__cause__, "sqlstate", None):
        return next((each for start, each in _BY_SQLSTATE.items() if state.startswith(start)), None)
    # Without a state, no server has answered.
    return Outage.UNREACHABLE if isinstance(error, OperationalError | InterfaceError) else None


def disk_is_full() -> bool:
    """The disk under the SQLite file."""
    try:
        is_ours = connection.vendor == "sqlite"
        return is_ours and shutil.disk_usage(settings.DATA_DIR).free < _LEAST_ROOM
    except OSError:
        return False
