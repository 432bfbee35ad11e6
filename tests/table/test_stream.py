"""Streams that are held open. What one carries must follow from what its reader may know."""

import re
from itertools import count
from random import Random

import pytest
from django.test import Client

from batak_site.benchmark.browser import Browser, OverHttp
from batak_site.benchmark.stream import Stream
from matches.core.live.notifications import publish
from matches.core.storage.writing import writing
from matches.models import Device, Match, Presence, Role
from matches.rules import Dealt, parse_move
from matches.table.actions import bots
from matches.table.actions.seating import offer_seat_move
from matches.table.views import replies
from tests.core.helpers import Listening, visitor_by
from tests.games import dealt_with
from tests.hosting.test_live import wait_for

from .party import MIXED, Party, cards_in, let_time_pass, rig

FRESH_EACH_TIME = re.compile(
    r'(csrfmiddlewaretoken|request_id|version|data-(ends|seen|order))("[^"]*|=)"[\w./]*"'
    r"|[0-9a-f-]{36}"
)


@pytest.fixture
def listen(live_site):
    streams = []

    def open_stream(client, url, query=""):
        browser = Browser(OverHttp(f"localhost:{live_site.port}"), "en")
        browser.cookies = {name: each.value for name, each in client.cookies.items()}
        streams.append(stream := Stream(browser, f"{url}?{query}"))
        return stream

    yield open_stream
    for stream in streams:
        stream.close()


def follow(listen, party, seat, query=""):
    stream = listen(party.clients[seat], party.url(), query)
    stream.next()
    stream.next("alive")
    return stream


def news_until(stream, words):
    """Every message but heartbeats, up to the first that has these words."""
    found = []
    for event, data in stream:
        if event != "alive":
            found.append((event, FRESH_EACH_TIME.sub("", data)))
        if words in data:
            return found
    raise AssertionError(f"The stream ended before {words!r}")


def with_other_hidden_cards(dealt):
    """Seat 0 keeps its hand."""
    own, *others = dealt.hands
    rest = [*others[0], *others[1], *dealt.kupon]
    Random(0).shuffle(rest)
    return Dealt((own, tuple(rest[:16]), tuple(rest[16:32])), tuple(rest[32:]))


def swaps_for(deal, count):
    return [f"swap {take} {give}" for take, give in zip(deal.kupon, deal.hands[1], strict=False)][
        :count
    ]


def test_a_friends_swaps_change_neither_the_messages_nor_their_number_or_order(listen):
    heard = []
    for dealt, swaps in ((MIXED, 0), (with_other_hidden_cards(MIXED), 3)):
        party = Party()
        party.clients["watcher"] = visitor_by(party.link(Role.WATCH))
        rig(party.match, dealt, first=1)
        streams = [follow(listen, party, seat) for seat in (0, "watcher")]
        party.move(1, "announce hearts")
        news = [news_until(stream, "data-announces") for stream in streams]
        version = party.match.version
        for swap in swaps_for(party.deal, swaps):
            assert party.move(1, swap).status_code == 200
            assert party.post(1, "here").status_code == 204
        party.move(1, "start")
        news += [news_until(stream, 'data-cursor="0.2"') for stream in streams]
        assert cards_in(str(news[1::2])) == set()
        heard.append((news, party.match.version - version, party.match.seating_version))
    assert heard[0] == heard[1]


def test_an_experts_swaps_and_forced_cards_take_as_many_writes_as_any_others(db, monkeypatch):
    # In the first deal seat 2 has one heart, and so no choice.
    forced = dealt_with("HA HK HQ HJ H10", "H9 H8 H7 H6 H5 H4 H3", "H2")
    versions = []
    for dealt, swaps in ((forced, 0), (MIXED, 3)):
        party = Party("expert", "expert")
        rig(party.match, dealt, "announce clubs", first=1)
        heart = next(card for card in dealt.hands[1][::-1] if str(card).startswith("H"))
        deal = party.deal
        script = [
            f"swap {t} {g}" for t, g in zip(deal.kupon, deal.hands[1], strict=False) if g != heart
        ][:swaps]
        script = [*map(parse_move, [*script, "start", f"play {heart}"])]
        monkeypatch.setattr(
            bots, "choose_move", lambda view, *_, s=script: s.pop(0) if s else view.legal_moves[0]
        )
        start, steps = party.match.version, []
        while party.deal.turn != 0:
            bots.move_bot(party.id)
            steps.append((party.match.version - start, len(party.deal.events)))
        versions.append(steps)
    assert versions == [[(1, 2), (2, 3), (3, 4)]] * 2


def wait_until_streams_are_idle(site, monkeypatch):
    """Every notification so far has reached its streams, and their views have been called."""
    arrived, notify = [], site.streams._notify
    monkeypatch.setattr(
        site.streams, "_notify", lambda topics: (notify(topics), arrived.extend(topics))
    )
    wait_for(lambda: publish("last") or "last" in arrived)
    wait_for(lambda: not any(stream.changed_topics for stream in list(site.streams._all)))
    site.updates.submit(int).result()


def test_a_card_is_not_sent_again_to_the_tab_that_played_it(listen, live_site, monkeypatch):
    party = Party()
    rig(party.match, MIXED, "announce spades", "start")
    playing, other_tab = (follow(listen, party, 0, f"tab={tab * 8}") for tab in "ab")
    # Word of the two arrivals would wake the stream, which would then send the card.
    wait_until_streams_are_idle(live_site, monkeypatch)
    party.move(0, "play SA", tab="a" * 8)
    assert 'data-cursor="0.3"' in other_tab.next().data
    party.move(1, "play S3")
    assert 'data-cursor="0.4"' in playing.next().data


def test_a_reconnect_brings_what_was_missed_and_nothing_else(friends):
    rig(friends.match, MIXED, "announce spades", "start")
    page = Listening(friends.clients[2], friends.url())
    page.updates()
    assert page.updates() == []
    friends.move(0, "play SA")
    friends.move(1, "play S3")
    (update,) = page.updates()
    assert re.findall('data-at="(.+?)"', update) == ["0.3", "0.4"]


def shut_out(party):
    url = party.url().replace("table", "match") + "share/replace/"
    party.clients[0].post(url, {"role": "play", "shut_out": "on"})


@pytest.mark.parametrize(
    "revoke",
    [
        shut_out,
        lambda party: Match.objects.all().delete(),
        lambda party: Device.objects.filter(notebook__accesses__seat=1).delete(),
    ],
    ids=["link replaced", "match deleted", "device shut out"],
)
def test_a_stream_ends_with_the_right_to_it(listen, revoke):
    party = Party()
    stream = follow(listen, party, 1)
    # After this update, the stream has nothing left to look at of its own accord.
    party.move(party.deal.turn, "announce spades")
    stream.next()
    revoke(party)
    assert next(iter(stream), None) is None
    assert list(listen(party.clients[1], party.url())) == []


def test_a_stranger_gets_no_stream(friends):
    assert Listening(Client(), friends.url()).ask().status_code == 404


def test_presence_names_the_seats_that_have_the_table_in_view(listen):
    party = Party()
    host = follow(listen, party, 0, "tab=aaaaaaaa")
    friend = follow(listen, party, 1, "tab=bbbbbbbb")
    follow(listen, party, 2, "tab=cccccccc&hidden")
    assert host.next("presence").data == "0 1"
    version = party.match.version
    friend.close()
    assert host.next("presence").data == "0"
    assert set(Presence.objects.values_list("tab", "in_view")) == {
        ("aaaaaaaa", True),
        ("cccccccc", False),
    }
    assert party.match.version == version


def test_a_held_stream_brings_the_end_of_a_minute_by_itself(listen, monkeypatch):
    party = Party()
    rig(party.match, MIXED)
    lasts_until = replies.state_lasts_until

    def end_the_minute_unannounced(match, seats):
        if (moment := lasts_until(match, seats)) and next(asked) == 1:
            let_time_pass(match, 60)
            return match.changed_at
        return moment

    # The second answer is the last that a stream asks for of its own accord.
    asked = count()
    monkeypatch.setattr(replies, "state_lasts_until", end_the_minute_unannounced)
    stream = listen(party.clients[1], party.url(), f"seen={party.screen(1).state}")
    assert 'id="hand-to-bot"' in stream.next().data


@pytest.mark.parametrize("read", ["page", "stream"])
def test_a_table_that_moves_on_while_it_is_read_has_the_new_version(friends, monkeypatch, read):
    load_table = replies.load_table

    def load_after_a_move(match):
        with writing(match.pk):
            match.deals.update(moves="announce spades")
        return load_table(match)

    monkeypatch.setattr(replies, "load_table", load_after_a_move)
    stream = Listening(friends.clients[0], friends.url())
    html = friends.get(0).text if read == "page" else stream.updates()[0]
    assert f'data-stage="kupon" data-version="{friends.match.version}"' in html


@pytest.mark.parametrize("read", ["page", "stream"])
def test_a_seat_that_moves_while_its_table_is_read_shows_no_hand(friends, monkeypatch, read):
    load_table = replies.load_table
    offer_seat_move(friends.match.accesses.get(seat=0))

    def load_after_the_seat_has_moved(match):
        visitor_by(friends.link(Role.PLAY, seat=0))
        return load_table(match)

    monkeypatch.setattr(replies, "load_table", load_after_the_seat_has_moved)
    stream = Listening(friends.clients[0], friends.url())
    html = friends.get(0).text if read == "page" else stream.updates()[0]
    assert "You are watching." in html
