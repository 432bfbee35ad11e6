"""Copying SQLite's write-ahead log into the database file, while no connection can write.

SQLite 3.7.0 to 3.51.2 can lose a commit that meets a checkpoint (sqlite.org/wal.html, "The
WAL-Reset Bug"). So the settings turn automatic checkpoints off, and this is the only one.
"""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event, Thread

from django.conf import settings
from django.db import connection

logger = logging.getLogger(__name__)

_INTERVAL_SECONDS = 0.25


class Checkpointer(Thread):
    """Makes a checkpoint whenever the log has outgrown `settings.SQLITE_LOG_BYTES`."""

    def __init__(self) -> None:
        super().__init__(name="checkpointer", daemon=True)
        self._stopping = Event()

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def run(self) -> None:
        if connection.vendor != "sqlite":
            return
        database, has_failed = Path(connection.settings_dict["NAME"]), False
        while not self._stopping.wait(_INTERVAL_SECONDS):
            try:
                # The first write after a whole checkpoint cuts the log back to that size.
                if _log_size(database) > settings.SQLITE_LOG_BYTES:
                    checkpoint(database)
                has_failed = False
            except sqlite3.Error as error:
                # A long write is no fault: the checkpoint follows it.
                if not has_failed and error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    logger.error("Cannot checkpoint the database: %s", error)
                has_failed = True


def checkpoint(database: Path) -> None:
    """Writers wait for it, and readers do not.

    It takes two connections, because one that holds the write lock cannot checkpoint. A FULL
    checkpoint is no substitute: when the lock is busy, it goes on without it.
    """
    with closing(sqlite3.connect(database)) as lock, closing(sqlite3.connect(database)) as copier:
        copier.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
        lock.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _log_size(database: Path) -> int:
    try:
        return Path(f"{database}-wal").stat().st_size
    except FileNotFoundError:
        return 0
