"""An evening's pages, held open on a real server."""

import sys
from contextlib import closing
from math import isfinite
from random import Random

import pytest

from batak_site.benchmark.evening import Night
from batak_site.benchmark.stream import Stream

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]


def test_every_deal_reaches_the_board_and_a_players_page_follows_them_to_their_table(new_server):
    with new_server() as server:
        night = Night(server, 9)
        phone, page = night.phones["Oyuncu 1"], f"{night.url}me/"
        phone.headers["Accept-Language"] = "en"
        with closing(Stream(phone, page)) as stream:
            assert "You are on the list" in stream.next().data
            delays = night.play_round(Random(0), 0.1, watched=True)
            assert len(delays) == 9
            assert all(map(isfinite, delays))
            while "Your match is over" not in stream.next().data:
                pass
            assert stream.requests == 1
