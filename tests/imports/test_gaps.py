"""An import leaves SQLite's lock free for longer than a waiting writer sleeps."""

from types import SimpleNamespace

import pytest
from django.db import connection

from matches.imports import checkpoints


@pytest.mark.skipif(connection.vendor != "sqlite", reason="others lock rows, and keep a queue")
@pytest.mark.parametrize("preparing", [0, 0.01, 0.05])
def test_the_next_write_waits_for_what_is_left_of_the_gap(transactional_db, monkeypatch, preparing):
    clock = SimpleNamespace(now=1000.0)

    def sleep(seconds):
        assert not connection.in_atomic_block
        clock.now += seconds

    monkeypatch.setattr(checkpoints, "time", SimpleNamespace(time=lambda: clock.now, sleep=sleep))
    with checkpoints.short_transaction():
        clock.now += 0.03
    committed = clock.now
    clock.now += preparing
    with checkpoints.short_transaction():
        assert connection.in_atomic_block
        assert clock.now - committed == pytest.approx(max(preparing, 0.027))
