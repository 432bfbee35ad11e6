"""What a new user gets. With `--batak PATH` this tries an installed command, from elsewhere."""

import re
from random import Random

import pytest

from batak_site.benchmark.players import against_bots
from batak_site.benchmark.server import BATAK, Server

from .conftest import CHECKOUT
from .sheets import score_deal, start_sheet

pytestmark = pytest.mark.slow


@pytest.fixture
def server(request, fresh_install, tmp_path):
    installed = request.config.getoption("--batak")
    command, folder = ((installed, "--port", "0"), tmp_path) if installed else (BATAK, CHECKOUT)
    with Server(command, fresh_install, folder) as server:
        yield server


def assert_complete(browser, path):
    page, *assets = (files := browser.load(path)).values()
    assert {name: reply.status for name, reply in files.items() if reply.status != 200} == {}
    assert page.header("Content-Encoding") == "gzip"
    assert any("text/css" in reply.header("Content-Type") for reply in assets)
    for name, reply in files.items():
        if name.startswith("/static/"):
            assert re.search(r"\.[0-9a-f]{12}\.\w+$", name)
            assert "immutable" in reply.header("Cache-Control")
        if name.endswith(".css") and len(reply.text) > 1000:
            assert reply.header("Content-Encoding") == "gzip"


def test_a_fresh_install_serves_both_kinds_of_match_with_styles_in_both_languages(server):
    for language, undo, trick in (("tr", "Geri al", "Son el"), ("en", "Undo", "Last trick")):
        browser, rng = server.browser(language), Random(0)
        assert_complete(browser, "/")

        sheet = score_deal(browser, start_sheet(browser), "spades", 11, 3, 2)
        assert undo in sheet.text
        assert "+3" in sheet.text
        assert_complete(browser, browser.location)

        # The expert needs its trained weights, which must be in the wheel too.
        player = against_bots(browser, "expert" if language == "tr" else "club")
        stream = player.open_stream()
        while player.stage != "result":
            if press := player.choose(rng):
                assert player.press(press).status == 200
            else:
                player.hear(stream.next())
        stream.close()
        assert trick in player.table.text
        assert_complete(browser, player.url)
        assert_complete(browser, f"/match/{player.match_id}/deal/1/")
    assert "Traceback" not in server.output
