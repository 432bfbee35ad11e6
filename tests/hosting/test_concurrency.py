"""Twenty copies of one write at the same moment, shared between two server processes."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier
from uuid import uuid4

import pytest

from batak_site.benchmark.players import next_move, three_friends
from batak_site.benchmark.positions import at, play_until
from matches.models import Match, Notebook, Role

from .sheets import announcing, saving, start_sheet

COPIES = 20


def send_copies(servers, sender, press, *, rivals=False, vary=lambda number: {}):
    """Repeats of one tap share its request id. Rivals come from twenty tabs."""
    together = Barrier(COPIES)

    def send(number):
        browser = servers[number % 2].browser()
        browser.cookies = dict(sender.cookies)
        fields = press.fields | ({"request_id": uuid4().hex} if rivals else {}) | vary(number)
        browser.fetch("/health/")
        together.wait()
        return browser.fetch(press.url, fields).status

    with ThreadPoolExecutor(COPIES) as pool:
        return sorted(pool.map(send, range(COPIES)))


def pas_on_a_sheet(server):
    browser = server.browser()
    return browser, announcing(start_sheet(browser), "pas")


def save_on_a_sheet(server):
    browser = server.browser()
    press = announcing(start_sheet(browser), "spades")
    return browser, saving(browser.open(press.url, press.fields), 9, 4, 3)


def pas_at_a_table(server):
    player, _press = next_move(three_friends(server.browser), Random(0))
    return player.browser, player.button("announce-pas")


def card_at_a_table(server):
    players, rng = three_friends(server.browser), Random(0)
    play_until(players[0].match_id, rng, at(1))
    player, press = next_move(players, rng)
    return player.browser, press


def steps_in(match):
    """Announcements, scores and cards."""
    lines = match.load_standings().lines
    cards = sum(deal.moves.count("play ") for deal in match.deals.all())
    return len(lines) + sum(line.tricks is not None for line in lines) + cards


@pytest.mark.slow
def test_exactly_one_of_twenty_saves_passes_or_cards_takes_effect(new_server, subtests):
    agreed, refused = [200] * COPIES, [200] + [409] * (COPIES - 1)
    with new_server() as one, new_server() as other:
        # All first: a server that has fallen behind with the copies turns new tables away.
        cases = [
            (prepare.__name__, rivals, *prepare(one), Match.objects.latest("started_at"))
            for prepare in (save_on_a_sheet, pas_on_a_sheet, pas_at_a_table, card_at_a_table)
            for rivals in (False, True)
        ]
        for name, rivals, browser, press, match in cases:
            # Two keepers who enter the same thing agree; two taps at a table are two moves.
            statuses = refused if rivals and "table" in name else agreed
            with subtests.test(name, rivals=rivals):
                version, steps = match.version, steps_in(match)
                assert send_copies((one, other), browser, press, rivals=rivals) == statuses
                match.refresh_from_db()
                assert (match.version, steps_in(match)) == (version + 1, steps + 1)


@pytest.mark.slow
def test_of_twenty_different_scores_for_one_deal_one_is_saved_and_the_rest_are_told(new_server):
    def tricks(number):
        names = [name for name in press.fields if name.startswith("tricks-")]
        counts = (number % 10, number // 10, 16 - number % 10 - number // 10)
        return dict(zip(names, map(str, counts), strict=True))

    with new_server() as one, new_server() as other:
        browser, press = save_on_a_sheet(one)
        statuses = send_copies((one, other), browser, press, rivals=True, vary=tricks)
    assert statuses == [200] + [409] * (COPIES - 1)
    assert steps_in(Match.objects.get()) == 2


@pytest.mark.slow
def test_twenty_taps_on_play_open_one_table_and_both_processes_keep_one_count(new_server):
    limit = {"BATAK_RATE_LIMITS": "matches=15"}
    with new_server(**limit) as one, new_server(**limit) as other:
        browser = one.browser()
        press = next(each for each in browser.open("/").presses if each.id == "play-bots")
        assert send_copies((one, other), browser, press) == [200] * COPIES
        assert (Match.objects.count(), Notebook.objects.count()) == (1, 1)
        statuses = send_copies((one, other), browser, press, rivals=True)
    assert statuses == [200] * 14 + [429] * 6
    assert Match.objects.count() == 15


@pytest.mark.slow
def test_twenty_tabs_open_one_lobby_and_its_last_chair_goes_to_a_friend_or_a_bot(new_server):
    with new_server() as one, new_server() as other:
        host, friend = one.browser("en"), other.browser("en")
        host.submit("/notebook/name/", name="Deniz")
        press = next(each for each in host.open("/").presses if each.id == "open-table")
        assert send_copies((one, other), host, press, rivals=True) == [302] * COPIES
        match = Match.objects.get()
        bot = next(
            each for each in host.open(match.get_absolute_url()).presses if "level" in each.fields
        )
        host.open(bot.url, bot.fields | {"seat": "1"})
        link = match.links.get(role=Role.PLAY).get_absolute_url()
        sit = next(each for each in friend.open(link).presses if each.id == "take-seat")
        taps = [
            (host, bot.url, bot.fields | {"seat": "2"}),
            (friend, link, sit.fields | {"name": "Gül"}),
        ]
        with ThreadPoolExecutor(len(taps)) as pool:
            for_bot, for_friend = pool.map(lambda tap: tap[0].open(*tap[1:]).text, taps)
    chair, is_held = match.seats.get(index=2), match.accesses.filter(seat=2).exists()
    told = "dealt meanwhile" in for_bot, "taken the last seat" in for_friend
    assert (chair.is_bot, is_held, told) in [
        (True, False, (False, True)),
        (False, True, (True, False)),
    ]
    assert match.deals.count() == 1
