from django.test import Client
from django.urls import reverse

from matches.models import Link, Role
from tests.core.helpers import let_workers_finish, visitor_by

from .party import MIXED, let_time_pass, rig


def test_a_seat_cannot_be_handed_to_a_bot_within_the_minute(friends):
    let_time_pass(friends.match, 50)
    assert "Give them a minute first." in friends.post(1, "hand-to-bot").text
    assert friends.moves == []


def test_after_a_minute_a_bot_stands_in_until_the_player_returns(friends):
    rig(friends.match, MIXED, "announce spades", "start")
    let_time_pass(friends.match, 61)
    friends.post(1, "hand-to-bot")
    assert friends.deal.turn == 1
    assert 'id="come-back"' in friends.get(0).text
    assert "Take your seat back first." in friends.move(0, "play SA").text

    friends.post(0, "come-back", version=0)
    while friends.deal.turn != 0:
        friends.move(friends.deal.turn, friends.deal.legal_moves[0])
    let_workers_finish()
    assert friends.deal.turn == 0
    assert friends.move(0, friends.deal.legal_moves[0]).status_code == 200


def test_a_return_does_not_refuse_the_card_of_the_player_on_turn(friends):
    rig(friends.match, MIXED, "announce spades", "start")
    let_time_pass(friends.match, 61)
    friends.post(1, "hand-to-bot")
    seen = friends.match.version
    friends.post(0, "come-back")
    assert friends.move(1, friends.deal.legal_moves[0], version=seen).status_code == 200


def test_you_cannot_hand_your_own_seat_to_a_bot(friends):
    let_time_pass(friends.match, 61)
    assert friends.post(0, "hand-to-bot").status_code == 422


def seat_link(party, seat):
    party.clients[seat].post(reverse("links:seat", args=[party.id]))
    return party.link(Role.PLAY, seat)


def test_a_seat_moves_to_another_device_once(friends):
    hand, link = friends.screen(1).view.hand, seat_link(friends, 1)
    friends.clients["tablet"] = visitor_by(link)
    assert friends.screen("tablet").view.hand == hand
    assert friends.screen(1).view.hand == ()
    assert Client().post(link.get_absolute_url()).status_code == 404


def test_the_host_stays_host_on_the_new_device(friends):
    visitor_by(seat_link(friends, 0))
    assert list(friends.match.accesses.filter(is_host=True).values_list("seat", flat=True)) == [0]


def test_a_player_cannot_take_a_second_seat_by_its_link(friends):
    link = seat_link(friends, 1)
    friends.clients[2].post(link.get_absolute_url())
    assert [friends.screen(seat).view.seat for seat in (1, 2)] == [1, 2]
    assert Link.objects.filter(pk=link.pk).exists()


def test_a_seat_link_is_shown_to_its_owner_alone(friends):
    token, share = seat_link(friends, 1).token, reverse("links:share", args=[friends.id])
    assert [token in friends.clients[seat].get(share).text for seat in range(3)] == [
        False,
        True,
        False,
    ]


def test_shutting_out_a_leaked_invitation_frees_its_seats_and_keeps_the_match_going(friends):
    fields = {"role": "play", "shut_out": "on"}
    friends.clients[0].post(reverse("links:replace", args=[friends.id]), fields)
    assert friends.get(1).status_code == 404
    friends.move(0, "announce spades")
    friends.move(0, "start")
    friends.move(0, "play SA")
    assert len(friends.deal.tricks) == 1

    friends.clients["back"] = visitor_by(friends.link(Role.PLAY), name="IŞIL")
    assert friends.screen("back").view.seat == 2
    assert not friends.match.seats.get(index=2).bot_level
