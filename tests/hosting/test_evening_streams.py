"""An evening's pages, held open on a real server."""

import sys
from contextlib import closing
from itertools import islice
from math import isfinite
from random import Random
from uuid import uuid4

import pytest

from batak_site.benchmark.evening import Night
from batak_site.benchmark.stream import Stream
from matches.evenings.actions.rounds import start_round
from tests.evenings.helpers import state_of, write_lines

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]


def test_every_deal_of_the_benchmark_reaches_the_board(new_server):
    with new_server() as server:
        delays = Night(server, 9).play_round(Random(0), 0.1, watched=True)
    assert len(delays) == 9
    assert all(map(isfinite, delays))


def test_a_players_page_follows_the_table_that_they_get_after_it_was_opened(new_server):
    with new_server() as server:
        night = Night(server, 6)
        with closing(Stream(night.phones["Oyuncu 1"], f"{night.url}me/")) as stream:
            assert "own-table__number" not in stream.next().data
            start_round(night.evening, uuid4(), 1, state_of(night.evening).proposal)
            assert "own-table__number" in stream.next().data
            write_lines(night.evening.matches.get(seats__name="Oyuncu 1"), "clubs 10 4 2")
            assert "update" in (message.event for message in islice(stream, 2))
