"""Coming back in another browser."""

import pytest
from django.test import Client
from django.urls import reverse

from matches.models import Match, Role, SeatRequest
from matches.notebook.actions.deleting import delete_match
from matches.notebook.actions.joining import get_or_create_link
from matches.table.actions.asking import MOST_REQUESTS, ask_for_seat
from tests.core.helpers import Listening, let_workers_finish, notebook_of, visitor_by
from tests.table.party import Party, cards_in, let_time_pass

pytestmark = pytest.mark.django_db


def invitation(party, who="new"):
    return party.clients[who].get(party.link(Role.PLAY).get_absolute_url())


def test_a_seats_own_browser_hands_on_its_cards_and_stops_showing_them(friends):
    hand, heard, version = friends.screen(0).view.hand, friends.ears(1), friends.match.version
    friends.open_page(0)
    asked = friends.ask(seat=0)
    code = SeatRequest.objects.get().code
    waiting = Listening(friends.clients["new"], friends.link(Role.PLAY).get_absolute_url())
    assert f"<b>{code}</b>" in invitation(friends).text
    assert cards_in(invitation(friends).text) == set()
    assert friends.get("new").status_code == 404
    assert "data-go" not in waiting.updates()[0]
    assert f"asks for your seat. <b>Code {code}" in friends.get(0).text
    assert 'id="still-here"' in friends.get(0).text  # Her taps still count.

    for _tap in "12":
        reply = friends.post(0, "answer", allow=asked)
        assert (reply.status_code, cards_in(reply.text)) == (200, set())
        assert "Your seat has moved to another browser." in reply.text
        assert "on-turn" not in reply.context["screen"].traits
    assert "data-go" in waiting.updates()[0]
    assert invitation(friends).url == friends.url()
    assert friends.screen("new").view.hand == hand
    assert "changed hands" in friends.post(0, "reclaim").text
    assert (heard(), friends.match.version) == (["Ayşe now plays in another browser."], version)


def test_a_refusal_is_final_and_the_asker_hears_of_it(friends):
    asked = friends.ask(seat=2)
    friends.post(2, "answer", refuse=asked)
    assert "answered that request already" in friends.post(1, "answer", allow=asked).text
    assert "A player has said no." in invitation(friends).text
    assert (friends.seat_of("new"), friends.seat_of(2)) == (None, 2)
    assert 'id="allow"' not in friends.get(0).text


def test_of_two_askers_one_gets_the_seat(friends):
    first, second = friends.ask("first", seat=2), friends.ask("second", seat=2)
    assert len(set(SeatRequest.objects.values_list("code"))) == 2
    friends.post(2, "answer", allow=second)
    assert friends.post(1, "answer", allow=first).status_code == 422
    assert (friends.seat_of("first"), friends.seat_of("second")) == (None, 2)
    assert "changed hands" in invitation(friends, "first").text


def replace_link(party):
    party.clients[0].post(reverse("links:replace", args=[party.id]), {"role": "play"})


def withdraw(party):
    party.clients["new"].post(party.link(Role.PLAY).get_absolute_url(), {"withdraw": "1"})


@pytest.mark.parametrize(
    "end", [replace_link, withdraw, lambda party: let_time_pass(party.match, 601)]
)
def test_a_request_that_has_ended_leaves_the_table_and_cannot_be_allowed(friends, end):
    asked, page = friends.ask(seat=2), Listening(friends.clients[2], friends.url())
    assert 'id="allow"' in page.updates()[0]
    end(friends)
    assert 'id="allow"' not in page.updates()[0]
    assert "too old, or has been withdrawn" in friends.post(1, "answer", allow=asked).text
    assert friends.seat_of(2) == 2


def test_only_a_player_of_that_table_answers(friends):
    friends.clients["watcher"], elsewhere = visitor_by(friends.link(Role.WATCH)), Party()
    asked = friends.ask(seat=2)
    assert 'id="allow"' not in friends.get("watcher").text
    replies = [friends.post(who, "answer", allow=asked) for who in ("watcher", "new")]
    replies.append(elsewhere.post(0, "answer", allow=asked))
    assert [reply.status_code for reply in replies] == [403, 404, 422]
    assert friends.seat_of(2) == 2


def test_a_flood_of_requests_is_stopped_and_a_double_tap_is_one(friends):
    url, client = friends.link(Role.PLAY).get_absolute_url(), Client()
    for attempt in range(MOST_REQUESTS):
        for _ in "12":
            assert client.post(url, {"seat": attempt % 2}).status_code == 302
    assert "Too many people have asked" in Client().post(url, {"seat": 2}).text
    assert SeatRequest.objects.filter(answer="").count() == 1
    let_time_pass(friends.match, 601)
    assert Client().post(url, {"seat": 2}).status_code == 302


def test_the_only_person_allows_it_in_the_old_browser_and_stays_host(solo):
    url = solo.link(Role.PLAY).get_absolute_url()
    assert "no longer free" in Client().post(url, {"seat": 1}).text
    asked = solo.ask(seat=0)
    assert "No other player" in invitation(solo).text
    assert 'id="allow"' in solo.get(0).text
    solo.post(0, "answer", allow=asked)
    assert solo.match.accesses.get(is_host=True).notebook == notebook_of(solo.clients["new"])


def test_in_the_lobby_nobody_gets_a_second_seat():
    party = Party(seated=False)
    party.clients[1] = visitor_by(party.link(Role.PLAY), name="Mehmet")
    asked = party.ask(seat=1)
    let_time_pass(party.match, 30)
    assert 'id="allow"' in party.get(0).text
    party.post(0, "answer", allow=asked)
    assert (party.seat_of("new"), party.seat_of(1)) == (1, None)
    assert "Ayşe allowed it." in party.get(0).text

    asked = party.ask("greedy", seat=0)
    party.clients["greedy"].post(party.link(Role.PLAY).get_absolute_url(), {"name": "Can"})
    assert "has a seat at this table already" in party.post("new", "answer", allow=asked).text
    assert (party.seat_of("greedy"), party.seat_of(0)) == (2, 0)


@pytest.mark.parametrize("name", ["Işıl", "Isil"])
def test_typing_a_name_gets_no_free_seats_cards_without_a_players_word(friends, name):
    delete_match(friends.match.accesses.get(seat=2))
    friends.clients["new"] = visitor_by(friends.link(Role.PLAY), name=name)
    assert friends.seat_of("new") is None
    url = friends.link(Role.PLAY).get_absolute_url()
    assert "no longer free" in Client().post(url, {"name": "Can", "take_over": 1}).text
    asked = friends.ask(name=name, take_over=2)
    assert friends.seat_of("new") is None
    friends.post(0, "answer", allow=asked)
    assert (friends.seat_of("new"), friends.match.names[2]) == (2, name)
    assert "You play from the next deal." in friends.get("new").text


def test_a_request_follows_its_browser_into_another_notebook(friends):
    asked, laptop = friends.ask(seat=2), Client()
    friends.clients["new"].post(get_or_create_link(notebook_of(laptop)).get_absolute_url())
    let_workers_finish()
    friends.post(2, "answer", allow=asked)
    assert friends.match.accesses.get(seat=2).notebook == notebook_of(laptop)


@pytest.fixture
def rematch(friends):
    """Mehmet has asked for it."""
    Match.objects.update(status=Match.Status.ENDED_EARLY)
    heard = friends.ears(0)
    friends.post(1, "rematch")
    assert heard() == ["Mehmet asks for a rematch."]
    return friends.match.rematch


def allow_in(rematch, party):
    let_time_pass(rematch, 30)
    fields = {"allow": rematch.seat_requests.get().pk}
    party.clients[0].post(reverse("table:answer", args=[rematch.pk]), fields)


def test_the_old_invitation_asks_for_a_seat_in_the_rematch(friends, rematch):
    assert ["asks for a rematch" in friends.get(seat).text for seat in (0, 1)] == [True, False]
    friends.ask(seat=2)
    allow_in(rematch, friends)
    assert invitation(friends).url == rematch.get_absolute_url()


def test_a_request_that_is_open_at_a_rematch_moves_there(friends):
    Match.objects.update(status=Match.Status.ENDED_EARLY)
    friends.open_page(2)()
    asked = friends.ask(seat=2)
    waiting = Listening(friends.clients["new"], friends.link(Role.PLAY).get_absolute_url())
    waiting.updates()
    friends.post(1, "rematch")
    assert "data-go" in waiting.updates()[0]
    assert "The players see your request" in invitation(friends).text
    assert "has moved to the rematch" in friends.post(0, "answer", allow=asked).text

    again = Party.at(friends.match.rematch_id, friends.clients[0])
    assert 'id="allow"' in again.get(0).text
    again.post(0, "answer", allow=asked)
    assert invitation(friends).url == again.url()


def test_a_request_that_a_rematch_overtakes_arrives_there(friends):
    link, as_it_was_read = friends.link(Role.PLAY), friends.match
    Match.objects.update(status=Match.Status.ENDED_EARLY)
    friends.post(1, "rematch")
    ask_for_seat(link, as_it_was_read, notebook_of(Client()).devices.get(), 2)
    assert SeatRequest.objects.get().match == friends.match.rematch


def test_the_rematch_button_of_a_page_that_has_lost_its_seat_leads_to_the_table(friends):
    Match.objects.update(status=Match.Status.ENDED_EARLY)
    friends.post(2, "answer", allow=friends.ask(seat=2))
    assert friends.post(2, "rematch").url == friends.url()
    assert friends.match.rematch is None
    friends.post(0, "rematch")
    assert friends.post(2, "rematch").url == friends.match.rematch.get_absolute_url()


def test_a_request_for_a_seat_that_a_bot_fills_is_dropped():
    party = Party(seated=False)
    party.ask(name="Can", take_over=2)
    party.post(0, "bot", seat=2, level="club")
    assert 'id="allow"' not in party.get(0).text
    assert "changed hands" in invitation(party).text


def test_whoever_deleted_the_rematch_can_ask_back_in(friends, rematch):
    delete_match(rematch.accesses.get(seat=2))
    page = friends.clients[2].post(friends.url("rematch"), follow=True)
    assert "no longer in the rematch" in page.text
    friends.clients[2].post(page.request["PATH_INFO"], {"seat": 2})
    allow_in(rematch, friends)
    assert friends.post(2, "rematch").url == rematch.get_absolute_url()


def test_after_the_rematch_is_deleted_for_good_its_buttons_still_lead_somewhere(friends, rematch):
    rematch.delete()
    assert friends.clients[0].get(friends.url("rematch")).url == friends.url()
    assert friends.clients[0].post(friends.url("rematch"), follow=True).status_code == 200
