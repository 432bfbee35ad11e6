from django.test import Client

from matches.core.people import known_names
from matches.models import Deal, Match, Role
from tests.core.helpers import make_sheet, notebook_of

from .helpers import let_in, make_table, matches_of, played_entries, url


def test_it_asks_first_then_deletes_for_good_and_a_second_tap_is_harmless(client):
    kept = make_sheet(client, names=("Ayşe", "Can", "Naz"))
    match = make_sheet(client, "spades 9 4 3")
    assert "for good" in client.get(url("delete", match)).text
    assert Match.objects.count() == 2
    for _ in range(2):
        assert client.post(url("delete", match)).url == url("list")
    assert list(Match.objects.all()) == [kept]
    assert not Deal.objects.exists()
    assert known_names(notebook_of(client)) == ["Ayşe", "Can", "Naz"]


def test_a_stranger_deletes_nothing(client, other):
    match = make_sheet(client)
    other.post(url("delete", match), {"for_all": "on"})
    assert matches_of(client) == [match]


def test_a_shared_sheet_stays_with_the_others_and_a_keeper_becomes_its_host(client, other):
    match, watcher = make_sheet(client, "spades 9 4 3"), Client()
    let_in(watcher, match, Role.WATCH)
    let_in(other, match, Role.KEEP)
    client.post(url("delete", match))
    assert (matches_of(client), matches_of(other), matches_of(watcher)) == ([], [match], [match])
    assert match.accesses.get(is_host=True).notebook == notebook_of(other)


def test_only_the_host_can_delete_a_sheet_for_everyone(client, other):
    match = make_sheet(client)
    let_in(other, match, Role.KEEP)
    other.post(url("delete", match), {"for_all": "on"})
    assert matches_of(client) == [match]
    let_in(other, match, Role.KEEP)
    client.post(url("delete", match), {"for_all": "on"})
    assert not Match.objects.exists()


def test_a_bot_plays_on_for_a_host_who_leaves_a_running_table(client, other):
    match = make_table(client, played_entries(0, then_moves=0), friend=other)
    client.post(url("delete", match), {"for_all": "on"})
    seat = match.seats.get(index=0)
    assert (seat.name, seat.away, seat.bot_level) == ("Ayşe", True, "club")
    assert matches_of(other)[0].version > match.version
    assert match.accesses.get().is_host


def test_leaving_a_table_that_has_not_started_frees_the_seat(client, other):
    match = make_table(client, friend=other, third=())
    other.post(url("delete", match))
    assert match.names == ("Ayşe", "", "")


def test_a_running_table_goes_with_its_last_player(client, other):
    match = make_table(client, played_entries(0, then_moves=0))
    let_in(other, match, Role.WATCH)
    client.post(url("delete", match))
    assert not Match.objects.exists()


def test_a_finished_table_stays_as_it_was_until_its_last_holder_deletes_it(client, other):
    match = make_table(client, played_entries(15), friend=other)
    seats = list(match.seats.values())
    client.post(url("delete", match))
    assert list(match.seats.values()) == seats
    other.post(url("delete", match))
    assert not Match.objects.exists()
