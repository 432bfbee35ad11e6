from django.test import Client
from django.urls import reverse

from matches.models import Link, Role
from tests.core.helpers import visitor_by

from .party import Party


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


def free(party, seat, by=0):
    holder = party.match.accesses.get(seat=seat).pk
    url = reverse("links:free", args=[party.id])
    return lambda: party.clients[by].post(url, {"holder": holder}, follow=True)


def test_the_host_frees_one_seat_and_the_others_play_on(friends):
    assert free(friends, 2, by=1)().status_code == 403
    assert "changed hands" in free(friends, 0)().text
    free(friends, 2)()
    assert [friends.screen(seat).view.seat for seat in range(3)] == [0, 1, None]
    assert "The host has freed your seat." in friends.get(2).text
    assert friends.match.seats.get(index=2).away


def test_a_late_tap_does_not_free_the_seat_of_a_successor(db):
    party = Party(seated=False)
    visitor_by(party.link(Role.PLAY), name="Mehmet")
    tap = free(party, 1)
    tap()
    visitor_by(party.link(Role.PLAY), name="Can")
    assert "changed hands" in tap().text
    assert party.match.names == ("Ayşe", "Can", "")
