"""No commit may meet a checkpoint: most versions of SQLite could lose it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from matches.core.background.checkpoints import checkpoint
from matches.models import Notification

from .test_live import wait_for

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite")


def test_no_connection_of_the_site_checkpoints_by_itself(db):
    assert connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)


def test_during_a_checkpoint_others_can_read_and_cannot_write(tmp_path, monkeypatch):
    database, connect, seen = tmp_path / "test.sqlite3", sqlite3.connect, []

    def try_both(statement):
        if "wal_checkpoint" in statement:
            seen.append(other.execute("SELECT count(*) FROM rows").fetchone())
            try:
                other.execute("INSERT INTO rows VALUES (2)")
            except sqlite3.OperationalError as error:
                seen.append(str(error))

    def traced(*arguments):
        opened = connect(*arguments)
        opened.set_trace_callback(try_both)
        return opened

    with closing(connect(database, timeout=0, isolation_level=None)) as other:
        other.executescript("PRAGMA journal_mode=WAL; CREATE TABLE rows AS SELECT 'a mark'")
        assert b"a mark" not in database.read_bytes()
        monkeypatch.setattr(sqlite3, "connect", traced)
        checkpoint(database)
        assert b"a mark" in database.read_bytes()
    assert seen == [(1,), "database is locked"]


def test_a_running_site_keeps_its_log_small(live_site, settings):
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    Notification.objects.create(topics="x" * 2 * settings.SQLITE_LOG_BYTES)
    assert log.stat().st_size > settings.SQLITE_LOG_BYTES
    wait_for(
        lambda: Notification.objects.create() and log.stat().st_size <= settings.SQLITE_LOG_BYTES
    )
