"""The lobby and its invitation."""

import re

import pytest
from django.test import Client
from django.urls import resolve, reverse

from matches.core.people import adopt_name
from matches.models import Match, Role
from matches.rules import Game
from matches.sharing.actions import replace_link
from tests.core.helpers import Listening, notebook_of, visitor_by, write_conditions

from .party import LIVE, Party, rule_fields

pytestmark = pytest.mark.django_db

BLATO = rule_fields(Game.BLATO.rules)


def open_lobby(client):
    reply = client.post(reverse("table:new"), write_conditions())
    return Party.at(resolve(reply.url).kwargs["match_id"], client)


@pytest.fixture
def waiting():
    """Ayşe hosts, Mehmet sits, and one chair is free."""
    party = Party(seated=False)
    party.clients[1] = visitor_by(party.link(Role.PLAY), name="Mehmet")
    return party


def invitation(party):
    return party.link(Role.PLAY).get_absolute_url()


def test_the_hosts_name_is_asked_once_and_then_the_invitation_shows(client):
    party = open_lobby(client)
    page = party.get(0).text
    assert ('name="name"' in page, "/l/" in page) == (True, False)
    for name, cause in (("  ", "needs a name"), ("Player", "know you by")):
        reply = party.post(0, "name", name=name)
        assert (reply.status_code, cause in reply.text) == (422, True)
    party.post(0, "name", name="Deniz")
    assert party.match.names == ("Deniz", "", "")
    party.match.delete()
    party = open_lobby(client)
    page = party.get(0).text
    assert 'name="name"' not in page
    assert set(re.findall(r"/l/[\w-]+/", page)) == {invitation(party)}


def test_tapping_again_returns_to_the_lobby_until_a_friend_sits_in_it(client):
    party = open_lobby(client)
    party.post(0, "bot", seat=2, level="club")
    adopt_name(notebook_of(client).pk, "Deniz")
    assert open_lobby(client).id == party.id
    assert party.match.names == ("Deniz", "", "Bot Ada")
    party.post(0, "bot", seat=2)
    visitor_by(party.link(Role.PLAY), name="Gül")
    assert open_lobby(client).id == open_lobby(client).id != party.id
    assert Match.objects.count() == 2


def test_a_new_lobby_has_the_last_game_with_friends_and_not_that_with_bots():
    host = Party(game=Game.BLATO).clients[0]
    host.post(reverse("table:quick"), write_conditions())
    assert open_lobby(host).match.rules == Game.BLATO.rules


def test_everyone_who_waits_or_reads_the_invitation_sees_the_new_game(waiting):
    pages = [
        Listening(waiting.clients[1], waiting.url(), lobby=""),
        Listening(Client(), invitation(waiting), lobby=""),
    ]
    assert all("Classic" in page.updates()[0] for page in pages)
    waiting.post(0, "game", **BLATO)
    assert all("Blato" in page.updates()[0] for page in pages)
    waiting.post(1, "bot", seat=2, level="beginner")
    assert waiting.deal.standings.rules == Game.BLATO.rules


def test_only_the_host_changes_the_game_and_only_until_the_cards_are_dealt(waiting):
    assert waiting.post(1, "game", **BLATO).status_code == 422
    assert waiting.post(0, "game", deals=18).status_code == 422
    visitor_by(waiting.link(Role.PLAY), name="Işıl")
    assert "data-go=" in waiting.post(0, "game", **BLATO).text
    assert "dealt meanwhile" in waiting.clients[0].get(waiting.url()).text
    assert waiting.match.rules == Game.BATAK.rules


def test_nobody_sits_down_to_another_game_than_they_were_shown(waiting, client):
    seen = client.get(invitation(waiting)).context["rules_key"]
    waiting.post(0, "game", **BLATO)
    reply = client.post(invitation(waiting), {"name": "Işıl", "rules": seen})
    assert all(words in reply.text for words in ("changed the game", "Blato", 'value="Işıl"'))
    assert waiting.match.status == "seating"
    client.post(invitation(waiting), {"name": "Işıl", "rules": reply.context["rules_key"]})
    assert waiting.match.status == "running"


def test_a_bot_never_takes_or_frees_a_friends_chair(waiting):
    for level in ("expert", ""):
        assert "Mehmet has just taken" in waiting.post(0, "bot", seat=1, level=level).text
    assert waiting.match.names == ("Ayşe", "Mehmet", "")
    waiting.clients["watcher"] = visitor_by(waiting.link(Role.WATCH))
    assert waiting.post("watcher", "bot", seat=2, level="club").status_code == 403


def test_a_late_repeat_does_not_seat_a_bot_again():
    party = Party(seated=False)
    tap = {**write_conditions(), "seat": 1, "level": "club"}
    party.clients[0].post(party.url("bot"), tap, headers=LIVE)
    party.post(0, "bot", seat=1, level="expert")
    assert party.match.seats.get(index=1).bot_level == "expert"
    party.post(0, "bot", seat=1)
    party.clients[0].post(party.url("bot"), tap, headers=LIVE)
    assert party.match.names == ("Ayşe", "", "")


def test_when_the_host_leaves_a_friend_goes_on_as_host(waiting):
    page = Listening(waiting.clients[1], waiting.url(), lobby=waiting.get(1).context["page_key"])
    assert "data-go=" not in page.updates()[0]
    leave = reverse("notebook:delete", args=[waiting.id])
    assert waiting.clients[0].post(leave, {"from_lobby": "1"}).url == "/"
    assert "data-go=" in page.updates()[0]
    assert "Mehmet’s table" in Client().get(invitation(waiting)).text
    waiting.post(1, "game", **BLATO)
    for seat in (0, 2):
        waiting.post(1, "bot", seat=seat, level="club")
    assert (waiting.match.status, waiting.match.rules) == ("running", Game.BLATO.rules)


def test_a_replaced_invitation_reaches_the_lobbies_that_show_it(waiting):
    page = Listening(waiting.clients[1], waiting.url(), lobby="")
    page.updates()
    replace_link(waiting.match.accesses.get(is_host=True), Role.PLAY, remove_guests=False)
    assert invitation(waiting) in page.updates()[0]


@pytest.mark.parametrize(("name", "is_asked"), [("", True), ("Işıl", False), ("MEHMET", True)])
def test_the_invitation_asks_for_a_name_only_if_it_has_none_that_fits(
    waiting, client, name, is_asked
):
    adopt_name(notebook_of(client).pk, name)
    page = client.get(invitation(waiting)).text
    assert ('type="text" name="name"' in page) == is_asked
    assert all(words in page for words in ("Ayşe", "Mehmet", "tricks to win", 'id="learn"'))
