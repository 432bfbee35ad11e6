"""A job leaves SQLite's lock free for at least as long as it held it."""

from itertools import count
from types import SimpleNamespace

import pytest
from django.db import connection

from matches.notebook.actions import jobs


@pytest.mark.skipif(connection.vendor != "sqlite", reason="others lock rows, and keep a queue")
def test_the_gap_follows_the_commit(transactional_db, monkeypatch):
    naps = []
    clock = SimpleNamespace(
        monotonic=count(0, 0.03).__next__,
        sleep=lambda seconds: naps.append((seconds > 0.03, connection.in_atomic_block)),
    )
    monkeypatch.setattr(jobs, "time", clock)
    with jobs.with_gap():
        assert connection.in_atomic_block
    assert naps == [(True, False)]
