"""An update leaves out unchanged parts. A page must still end up as a fresh load would show it."""

import re
from random import Random

import pytest
from django.conf import settings

from batak_site.benchmark.players import fill_in
from matches.models import Role
from matches.rules import Phase, Start
from matches.table.actions.seating import offer_seat_move
from matches.templatetags import table as tags
from tests.core.helpers import Listening, visitor_by, write_conditions
from tests.games import random_move

from .party import LIVE, MIXED, rig

FRESH_EACH_TIME = re.compile(
    r'(csrfmiddlewaretoken|request_id)" value="\w+"|<template id="cues">.*', re.DOTALL
)


def comparable(html):
    return FRESH_EACH_TIME.sub("", html).split()


class Page:
    """Follows its stream as static/core/live.js does."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self.connect(seen="")

    def connect(self, seen):
        self.stream, self.previous = Listening(self.client, self.url, seen=seen), ""

    def reconnect(self):
        self.connect(re.search('data-seen="(.*?)"', self.html)[1])

    def lose_a_message(self):
        """A browser notes a message's id only once it has the whole message."""
        headers = self.stream.headers.copy()
        self.stream.ask()
        self.stream.headers = headers

    def catch_up(self):
        """Returns the ids of the parts that were left out."""
        left_out = []
        for update in self.stream.updates():
            self.html = self.previous = fill_in(update, self.previous)
            left_out += re.findall('data-unchanged="(.*?)"', update)
        return left_out

    def fresh_load(self):
        for cached in (tags._render, tags._chair, tags._slot, tags._trick_place):
            cached.cache_clear()
        return self.client.get(self.url, headers=LIVE).text


def test_an_update_leaves_out_what_a_friends_card_has_not_changed(friends):
    rig(friends.match, MIXED, "announce spades", "start")
    page = Page(friends.clients[2], friends.url())
    assert page.catch_up() == []
    friends.move(0, "play SA")
    assert page.catch_up() == ["bar", "hand", "own"]
    assert comparable(page.html) == comparable(page.fresh_load())
    friends.move(1, "play S3")
    assert page.catch_up() == ["bar"]


@pytest.mark.slow
def test_whatever_befalls_a_page_in_a_deal_it_ends_up_as_a_fresh_load(friends, seeded_cards):
    rng, left_out = Random(0), set()
    rig(friends.match, MIXED, "announce hearts", after=["spades 5 7 4"])
    friends.clients["watcher"] = visitor_by(friends.link(Role.WATCH))
    pages = [Page(client, friends.url()) for client in friends.clients.values()]
    for page in pages:
        page.catch_up()

    def change_language(page):
        page.client.cookies[settings.LANGUAGE_COOKIE_NAME] = rng.choice(settings.LANGUAGES)[0]

    def move_seat_to_the_watcher():
        offer_seat_move(friends.match.accesses.get(seat=0))
        clients = friends.clients
        clients["watcher"].post(
            friends.link(Role.PLAY, seat=0).get_absolute_url(), write_conditions()
        )
        clients[0], clients["watcher"] = clients["watcher"], clients[0]
        assert friends.seat_of(0) == 0

    while friends.match.deals_played < 2:
        deal = friends.deal
        if len(deal.tricks) in (4, 9) and not deal.trick.cards:
            move_seat_to_the_watcher()
        move = Start() if deal.phase is Phase.KUPON else random_move(deal, rng)
        assert friends.move(deal.turn, move).status_code == 200
        for page in pages:
            mishap = rng.choice([Page.reconnect, Page.lose_a_message, change_language, *[None] * 4])
            if mishap:
                mishap(page)
            # Or it sleeps through this move.
            if rng.random() < 0.8 or friends.match.deals_played == 2:
                left_out.update(page.catch_up())
                assert comparable(page.html) == comparable(page.fresh_load())
    assert left_out == {"bar", "hand", "own"}
