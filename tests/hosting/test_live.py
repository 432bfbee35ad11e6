"""Streams and workers of real servers."""

import os
import signal
import socket
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest

from batak_site.benchmark.browser import Browser, OverHttp
from batak_site.benchmark.players import Player, against_bots, next_move, three_friends
from batak_site.benchmark.positions import at, play_until
from batak_site.benchmark.server import BATAK, GUNICORN
from batak_site.capacity import Load
from matches.models import Match, Review

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def play_a_turn(player, stream):
    """Wait for the turn, and take it."""
    while not player.has_a_turn:
        player.receive(stream.next())
    assert player.press(player.choose(Random(0))).status == 200


@pytest.mark.slow
def test_two_servers_on_one_database_see_each_others_moves_without_being_asked(
    new_server, tmp_path
):
    # On PostgreSQL they share nothing else, as on two machines.
    apart = {"BATAK_DATA_DIR": str(tmp_path)} if os.environ["DATABASE_URL"] else {}
    with new_server() as one, new_server(**apart) as other:
        players = three_friends(one.browser)
        mover, press = next_move(players, Random(0))
        friend = next(player for player in players if player is not mover)
        friend.browser.transport = OverHttp(other.address)
        stream = friend.open_stream()
        stream.next("alive")
        mover.press(press)
        friend.receive(stream.next())
        assert (friend.version, stream.requests) == (mover.version, 1)
        # An open stream does not hold up a stop.
        other.process.terminate()
        assert (other.process.wait(), len(other.output.splitlines())) == (0, 2)


@pytest.mark.slow
@pytest.mark.parametrize("command", [BATAK, GUNICORN], ids=["batak", "gunicorn"])
def test_the_experts_cards_follow_on_the_stream(new_server, command):
    with new_server(command) as server:
        player = against_bots(server.browser(), "expert")
        play_until(player.match_id, Random(0), at(1))
        player.reload()
        stream = player.open_stream()
        for _ in range(3):
            play_a_turn(player, stream)
        assert (stream.requests == 1) is (command is BATAK)


@pytest.mark.slow
@on_linux
def test_work_outlasts_the_death_of_its_worker_and_of_the_server_which_leaves_no_process(
    new_server,
):
    # A pas before the deal has a short review of its own.
    played = Review.objects.exclude(deal__announcement="pas")

    def slices_done():
        return played.filter(deal__review_slices__isnull=False).count()

    with new_server(BATAK_PROCESSES="2") as server:
        player = against_bots(server.browser())
        play_until(player.match_id, Random(0), at(2))
        page = player.browser.open(f"/match/{player.match_id}/deal/1/")
        before = set(server.process_ids)
        press = next(each for each in page.presses if each.fields.get("part") == "findings")
        player.browser.fetch(press.url, press.fields)
        wait_for(slices_done)
        (worker,) = set(server.process_ids) - before
        os.kill(worker, signal.SIGKILL)
        done = slices_done()
        wait_for(lambda: slices_done() > done + 1)
        processes = server.process_ids
        server.process.kill()
        wait_for(lambda: not any(map(is_running, processes)))
    assert not played.filter(summary__isnull=False).exists()
    with new_server():
        wait_for(lambda: not Review.objects.filter(wanted__isnull=False).exists())
    assert played.filter(deal__number=1).last().summary


@pytest.mark.skipif(sys.platform == "win32", reason="has no such limit")
@pytest.mark.parametrize("limit", ["-Sn", "-n"], ids=["soft", "hard"])
@pytest.mark.slow
def test_with_256_open_files_more_connections_than_that_break_nothing(new_server, limit):
    command = ("sh", "-c", f'ulimit {limit} 256; exec "$@"', "sh", *BATAK)
    with new_server(command) as server, ExitStack() as held:
        host, port = server.address.split(":")
        player = against_bots(server.browser())
        streams = [player.open_stream() for _ in range(140)]
        for stream in streams:
            held.callback(stream.close)
            assert stream.next("presence")
        # With the soft limit raised, there is room for these too.
        for _ in range(140 if limit == "-Sn" else 0):
            held.enter_context(socket.create_connection((host, port)))
        player.browser.transport = OverHttp(server.address)
        play_a_turn(player, None)
        assert {reply.status for reply in server.browser().load("/").values()} == {200}
        assert len(server.output.splitlines()) == 2


def test_endless_headers_are_refused(live_site):
    line = socket.create_connection(("127.0.0.1", live_site.port), timeout=30)
    with line, pytest.raises(ConnectionError):
        line.sendall(b"GET / HTTP/1.1\r\nX: " + b"a" * 50_000_000)


def test_a_server_that_is_behind_turns_new_tables_away_and_running_ones_go_on(
    live_site, monkeypatch
):
    def browser():
        return Browser(OverHttp(f"localhost:{live_site.port}"), "en")

    player = against_bots(browser())
    monkeypatch.setattr(Load, "is_too_much", True)
    refused = browser().submit("/table/quick/")
    assert (refused.status, Match.objects.count()) == (503, 1)
    assert "Tables that have begun go on." in refused.text
    play_a_turn(Player(player.browser), None)


def test_only_a_lasting_wait_counts_as_too_much(monkeypatch):
    now = 0.0
    monkeypatch.setattr("batak_site.capacity.time", type("clock", (), {"monotonic": lambda: now}))
    load = Load()

    def after(requests, *, every, each_waiting):
        nonlocal now
        for _ in range(requests):
            now += every
            load.note_wait(each_waiting)
        return load.is_too_much

    assert not after(1, every=60, each_waiting=2)
    assert not after(3000, every=0.01, each_waiting=0.2)
    assert after(500, every=0.01, each_waiting=1)
    assert not after(1, every=30, each_waiting=0)
