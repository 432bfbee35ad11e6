"""Work that keeps failing is given up, and whoever waits for it is told."""

import time
from random import Random

import pytest
from django.db import OperationalError

from matches.core.background import dispatcher as dispatching
from matches.core.background.dispatcher import MOST_FAILURES, Dispatcher, Work
from matches.core.background.workers import PLAYERS, WorkerPool
from matches.models import Daily
from tests.core.helpers import Listening, let_workers_finish, let_workers_give_up
from tests.daily.helpers import finish, start_daily
from tests.review import helpers as review
from tests.table.party import MIXED, Party, rig

from .test_live import wait_for


@pytest.fixture
def fail_the_workers(monkeypatch):
    def fail():
        with monkeypatch.context() as patch:
            patch.setattr(WorkerPool, "run", lambda *_: 1 / 0)
            let_workers_give_up(ZeroDivisionError)

    return fail


def dispatch(errors):
    """Runs a job that raises `errors` in turn and then succeeds. Returns its times, and its end."""
    tried_at, ended = [], []

    def step(job):
        tried_at.append(time.monotonic())
        if errors:
            raise errors.pop(0)
        ended.append("done")

    kind = Work(
        "test", PLAYERS, lambda: [] if ended else [1], step, lambda _: ended.append("given up")
    )
    dispatcher = Dispatcher([kind], cleanups=())
    dispatcher.start()
    try:
        wait_for(lambda: ended)
    finally:
        dispatcher.stop()
        dispatcher.join()
    return tried_at, *ended


def test_a_job_that_always_fails_backs_off_and_is_given_up_with_one_traceback(
    transactional_db, monkeypatch, caplog
):
    monkeypatch.setattr(dispatching, "_FIRST_BACKOFF", 0.02)
    tried_at, end = dispatch([ValueError("broken")] * 100)
    assert (len(tried_at), end) == (MOST_FAILURES, "given up")
    assert tried_at[-1] - tried_at[-2] >= 0.08
    assert [bool(record.exc_info) for record in caplog.records] == [True, False]


def test_a_job_outlasts_any_outage_of_the_database(transactional_db, monkeypatch):
    monkeypatch.setattr(dispatching, "_FIRST_BACKOFF", 0.001)
    assert dispatch([OperationalError("locked")] * 2 * MOST_FAILURES)[1] == "done"


@pytest.fixture
def experts(db):
    party = Party("expert", "expert")
    rig(party.match, MIXED, "announce spades", "start")
    let_workers_finish()
    return party


def test_a_failed_expert_is_told_of_and_a_simpler_bot_makes_that_one_move(
    experts, fail_the_workers
):
    experts.move(0, "play SA")
    assert experts.post(0, "simpler-bot").status_code == 409
    page = Listening(experts.clients[0], experts.url())
    assert "could not find a move" not in page.updates()[0]
    fail_the_workers()
    assert "could not find a move" in page.updates()[0]
    assert "could not find a move" not in experts.post(0, "simpler-bot").text
    assert len(experts.moves) == 4
    let_workers_finish()
    assert len(experts.moves) == 5


def test_a_failed_hint_says_so_and_can_be_asked_for_again(experts, fail_the_workers):
    experts.post(0, "hint")
    fail_the_workers()
    told = experts.get(0, "hint").text
    assert "could not work out a hint" in told
    assert "live-stream" not in told
    assert "thinking…" in experts.post(0, "hint").text
    let_workers_finish()
    assert 'data-move="play ' in experts.get(0, "hint").text


def test_a_failed_review_says_so_and_waits_until_its_reader_asks_again(
    db, client, fail_the_workers
):
    match = review.match_with(client, *review.played_entries(1))
    address = review.url("par", match, 1)
    page = Listening(client, address)
    review.ask(client, match, "par", 1)
    page.updates()
    fail_the_workers()
    (update,) = page.updates()
    assert "could not finish this" in update
    assert "<progress" not in update
    review.work_out(client, match, "par", 1)
    assert page.updates() == []
    client.post(review.url("work", match), {"part": "par", "number": 1, "again": ""})
    assert "<progress" in page.updates()[0]


def test_a_failed_daily_attempt_of_the_expert_says_so_until_the_next_player_starts(
    db, fail_the_workers
):
    party = start_daily()
    finish(party, Random(1))
    fail_the_workers()
    page = party.clients[0].get("/daily/").text
    assert "could not play this match" in page
    assert "still playing" not in page
    start_daily()
    assert not Daily.objects.get().expert_failed
