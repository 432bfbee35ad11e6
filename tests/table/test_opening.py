from random import SystemRandom

import pytest
from django.test import Client
from django.urls import reverse

from matches.core.storage import creating
from matches.models import Access, Match, Role
from matches.rules import HouseRules, Passes
from matches.sharing.actions import replace_link
from tests.core.helpers import visitor_by, write_conditions

from .party import ALL_BUT_THE_LAST, CERTAIN, Party, rig

pytestmark = pytest.mark.django_db


def finish(party):
    rig(party.match, CERTAIN, "announce spades", "start", after=ALL_BUT_THE_LAST, first=1)
    party.post(0, "claim")


def test_one_tap_seats_you_with_two_beginners_for_three_deals_and_it_is_your_turn(client):
    reply = client.post(reverse("table:quick"), write_conditions(), follow=True)
    screen = reply.context["screen"]
    assert [seat.bot_level for seat in screen.seats] == ["", "beginner", "beginner"]
    assert screen.match.rules == HouseRules(deals=3)
    assert screen.view.on_turn
    assert len(screen.view.hand) == 16


def test_a_double_tap_opens_one_table(client):
    client.get("/")
    fields = write_conditions()
    replies = [client.post(reverse("table:quick"), fields) for _ in range(2)]
    assert replies[0].url == replies[1].url == Match.objects.get().get_absolute_url()


def test_friends_the_daily_match_and_rematches_leave_the_choice_of_bots_alone():
    party = Party("beginner", "friend")
    host, quick = party.clients[0], reverse("table:quick")
    host.post(quick, {"level": "expert", "deals": 9, "passes": "none"})
    finish(party)
    party.post(0, "rematch")
    host.post(reverse("daily:start"), write_conditions())
    assert Match.objects.count() == 4
    Match.objects.filter(length=9).delete()
    screen = host.post(quick, write_conditions(), follow=True).context["screen"]
    assert screen.match.rules == HouseRules(passes=Passes.NONE, deals=9)
    assert [seat.bot_level for seat in screen.seats] == ["", "expert", "expert"]
    assert screen.names[0] == "Ayşe"


def test_a_nameless_player_stays_one_person_in_either_language(client):
    for language in ("tr", "en"):
        client.post(
            reverse("table:quick"), write_conditions(), headers={"Accept-Language": language}
        )
    assert [match.names[0] for match in Match.objects.all()] == ["Oyuncu", "Oyuncu"]


def test_a_guest_is_told_the_house_rules_before_sitting_down(client):
    party = Party(seated=False, must_trump=True)
    assert "Must trump when void" in client.get(party.link(Role.PLAY).get_absolute_url()).text


def test_shuffles_and_lots_come_from_the_operating_system():
    assert type(creating.system_random) is SystemRandom


def test_no_card_is_dealt_until_every_seat_is_taken():
    party = Party(seated=False)
    visitor_by(party.link(Role.PLAY), name="Mehmet")
    assert (party.match.status, party.match.deals.count()) == ("seating", 0)
    visitor_by(party.link(Role.PLAY), name="<b>O'Neil")
    assert (party.match.status, party.match.deals.count()) == ("running", 1)
    assert "&lt;b&gt;O&#x27;Neil" in party.get(0).text


def test_fetching_the_invitation_takes_no_seat():
    party = Party(seated=False)
    assert Client().get(party.link(Role.PLAY).get_absolute_url()).status_code == 200
    assert party.match.names == ("Ayşe", "", "")
    assert Access.objects.count() == 1


def test_a_name_that_is_at_the_table_already_is_refused_and_kept(client):
    party = Party(seated=False)
    reply = client.post(party.link(Role.PLAY).get_absolute_url(), {"name": "AYŞE "})
    assert reply.status_code == 422
    assert "Two players are called AYŞE." in reply.text
    assert 'value="AYŞE "' in reply.text
    assert party.match.names == ("Ayşe", "", "")


def test_joining_twice_takes_one_seat():
    party = Party(seated=False)
    friend = visitor_by(party.link(Role.PLAY), name="Mehmet")
    friend.post(party.link(Role.PLAY).get_absolute_url(), {"name": "Işıl"})
    assert party.match.names == ("Ayşe", "Mehmet", "")


def test_a_fourth_friend_can_only_watch(friends, client):
    url = friends.link(Role.PLAY).get_absolute_url()
    assert "taken the last seat" in client.post(url, {"name": "Can"}).text
    screen = client.post(url, {"watch": "1"}, follow=True).context["screen"]
    assert (screen.view.seat, screen.view.hand) == (None, ())


def test_bots_can_fill_the_seats_of_friends_who_have_not_come():
    party = Party(seated=False)
    party.clients[1] = visitor_by(party.link(Role.PLAY), name="bot ada")
    party.post(1, "bot", seat=2, level="beginner")
    assert party.match.names == ("Ayşe", "bot ada", "Bot Efe")
    assert party.deal.turn in (0, 1)


def test_a_move_before_the_match_starts_is_explained():
    party = Party(seated=False)
    reply = party.clients[0].post(
        party.url("move"), {**write_conditions(party.match), "move": "start"}, follow=True
    )
    assert "The match starts when every seat is taken." in reply.text


def test_a_rematch_keeps_the_table_together_whoever_asks(friends):
    watcher = visitor_by(friends.link(Role.WATCH))
    finish(friends)
    urls = {friends.post(seat, "rematch").url for seat in (2, 0, 1)}
    again = friends.match.rematch
    assert urls == {again.get_absolute_url()}
    assert again.names == friends.match.names
    assert [access.seat for access in again.accesses.filter(is_host=True)] == [0]
    for seat, client in (*friends.clients.items(), (None, watcher)):
        assert client.get(again.get_absolute_url()).context["screen"].view.seat == seat


def test_whoever_is_shut_out_of_a_rematch_stays_out(friends):
    finish(friends)
    friends.post(1, "rematch")
    again = friends.match.rematch
    replace_link(again.accesses.get(is_host=True), Role.PLAY, remove_guests=True)
    assert "not in the rematch" in friends.clients[1].get(friends.post(1, "rematch").url).text
    assert friends.clients[1].get(again.get_absolute_url()).status_code == 404
    assert not friends.match.links.filter(role=Role.PLAY).exists()
    assert [access.seat for access in again.accesses.all()] == [0]


def test_a_watcher_who_came_after_the_rematch_is_not_sent_to_it(friends):
    friends.clients["early"] = visitor_by(friends.link(Role.WATCH))
    finish(friends)
    friends.post(0, "rematch")
    friends.clients["late"] = visitor_by(friends.link(Role.WATCH))
    assert "Watch the rematch" in friends.post("early", "tap-on", number=15).text
    assert "Watch the rematch" not in friends.get("late").text


def test_a_running_match_has_no_rematch(friends):
    friends.post(0, "rematch")
    assert Match.objects.count() == 1
