"""What a new user gets. With `--batak PATH` this tries an installed command, from elsewhere."""

import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from django.conf import settings

from batak_site.benchmark.players import against_bots, next_move, three_friends
from batak_site.benchmark.server import BATAK, Server

from .conftest import CHECKOUT
from .evenings import end_evening, join_evening, score_match, start_evening, start_round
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


def test_a_fresh_install_serves_both_kinds_of_match_with_their_styles(server):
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
                player.receive(stream.next())
        stream.close()
        assert trick in player.table.text
        assert_complete(browser, player.url)
        assert_complete(browser, f"/match/{player.match_id}/deal/1/")
    assert "Traceback" not in server.output


def test_a_fresh_install_runs_an_evening_at_two_tables(server):
    organiser, names = server.browser("en"), ("Ayşe", "Mehmet", "Işıl", "Deniz", "Can", "Ece")
    page = start_evening(organiser, names)
    guests = [join_evening(server.browser("en"), organiser, page, name) for name in names]
    start_round(organiser, page)
    keepers = {}
    for guest in guests:
        sheet = guest.submit(f"{page}me/")
        keepers[guest.location] = guest, sheet
    for (guest, sheet), tricks in zip(keepers.values(), ((16, 0, 0), (6, 5, 5)), strict=True):
        score_match(guest, sheet, *tricks)
    result = end_evening(organiser, page).text
    assert 'id="reopen-evening"' in result
    # 48 tricks against a target of 16.
    assert "+32" in result
    for path in (page, f"{page}board/", f"{page}print/"):
        assert_complete(organiser, path)
    assert_complete(guests[0], f"{page}me/")
    assert "Traceback" not in server.output


def test_a_fresh_install_can_load_what_sends_notifications(request, tmp_path):
    """Only a worker that sends imports these, so no page would show that one is missing."""
    installed = request.config.getoption("--batak")
    python = Path(installed).with_name("python") if installed else sys.executable
    subprocess.run([python, "-c", "import py_vapid, pywebpush, requests"], cwd=tmp_path, check=True)


def test_a_fresh_install_has_every_language(server):
    titles = {
        re.search("<h1.*?</h1>", server.browser(language).open("/sheet/new/").text, re.S)[0]
        for language, _name in settings.LANGUAGES
    }
    assert len(titles) == len(settings.LANGUAGES)


def test_a_friends_move_arrives_unasked(server):
    friends = three_friends(server.browser)
    mover, press = next_move(friends, Random(0))
    other = next(each for each in friends if each is not mover)
    with closing(other.open_stream()) as stream:
        assert mover.press(press).status == 200
        assert other.version < mover.version
        while other.version < mover.version:
            other.receive(stream.next())
