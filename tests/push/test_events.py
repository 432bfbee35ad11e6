"""Who is notified of what, and when."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from matches.core.live.presence import seats_in_view
from matches.models import Link, Match, PushState, Role
from matches.notebook.actions.joining import get_or_create_link
from matches.push.events import LIFETIME, clear_old_push_states, due_events
from matches.table.actions.seating import free_seat
from tests.core.helpers import notebook_of, visitor_by
from tests.evenings import helpers as evenings
from tests.table.party import Party, cards_in

from .helpers import (
    YOUR_TURN,
    awaited_player,
    look,
    play,
    send,
    subscribe,
    table_before_a_turn,
    wait,
)

pytestmark = pytest.mark.django_db
slow = pytest.mark.slow


def second_device(client):
    return visitor_by(get_or_create_link(notebook_of(client)))


def test_only_the_player_on_turn_is_told_once_in_their_language(service):
    party = table_before_a_turn()
    inboxes = [subscribe(party.clients[seat], service, "tr") for seat in range(3)]
    play(party)
    send()
    send()
    (message,) = inboxes[1].received
    assert inboxes[0].received == inboxes[2].received == []
    assert message.payload == {
        "title": "Sıra sende",
        "body": "Tur 1 · Ayşe, Işıl",
        "data": party.url(),
        "tag": str(party.id),
        "renotify": True,
        "lang": "tr",
        "icon": "/static/img/icon-192.png",
        "count": 1,
    }
    assert cards_in(message.text) == set()
    assert not [link for link in Link.objects.all() if link.token in message.text]


@slow
def test_a_later_message_replaces_that_of_its_own_table_alone(service):
    party, inbox = awaited_player(service)
    other = Party("friend", "friend", seated=False)
    party.clients[1].post(other.link(Role.PLAY).get_absolute_url(), {"name": "Mehmet"})
    visitor_by(other.link(Role.PLAY), name="Can")
    Match.objects.filter(pk=other.id).update(turn=1)
    send()
    play(party)
    while party.deal.turn != 1:
        play(party)
    send()
    assert [each.payload["data"] for each in inbox.received] == [
        party.url(),
        other.url(),
        party.url(),
    ]
    for key in (lambda each: each.headers["topic"], lambda each: each.payload["tag"]):
        first, second, third = map(key, inbox.received)
        assert first == third != second
    assert re.fullmatch(r"[\w-]{32}", inbox.received[0].headers["topic"])
    assert party.id.hex not in str(inbox.received[0].headers)
    assert {each.payload["count"] for each in inbox.received} == {2}


def test_whoever_looks_is_told_only_after_leaving_without_a_move(service):
    party, inbox = awaited_player(service)
    laptop = second_device(party.clients[1])
    for _ in range(2):
        look(laptop, party.id)
        send(after=10)
    assert inbox.take() == []
    send(after=6)
    assert inbox.take() == [YOUR_TURN]


@slow
def test_neither_a_lingering_stream_nor_anothers_look_counts_as_looking(service):
    party, inbox = awaited_player(service)
    party.open_page(1)
    look(party.clients[0], party.id)
    assert 1 in seats_in_view(party.id)
    send(after=0)
    assert inbox.take() == [YOUR_TURN]


def end_the_match(party):
    party.post(0, "end", deals=0)


def lose_the_seat(party):
    accesses = party.match.accesses
    free_seat(accesses.get(seat=0), accesses.get(seat=1).pk)


def move_the_seat(party):
    visitor_by(party.match.links.create(role=Role.PLAY, seat=1))


def have_a_stand_in(party):
    party.match.seats.filter(index=1).update(away=True, bot_level="expert")


def remove_the_device(party):
    device = notebook_of(party.clients[1]).devices.get()
    second_device(party.clients[1]).post("/notebook/devices/shut-out/", {"device": device.pk})


def turn_them_off(party):
    party.clients[1].delete("/notifications/subscription/")


def delete_the_match(party):
    party.match.delete()


def let_it_lapse(party):
    wait(LIFETIME.total_seconds())


@slow
@pytest.mark.parametrize(
    "change",
    [
        *(play, end_the_match, lose_the_seat, move_the_seat, have_a_stand_in),
        *(remove_the_device, turn_them_off, delete_the_match, let_it_lapse),
    ],
)
def test_a_message_that_waits_for_a_retry_is_dropped_once_it_is_untrue(service, change):
    party, inbox = awaited_player(service)
    service.status = 503
    send()
    assert inbox.take() == [YOUR_TURN]
    change(party)
    send()
    assert inbox.take() == []


@slow
def test_a_device_keeps_its_notifications_when_its_notebook_is_merged(service):
    party, app = table_before_a_turn(), Client()
    inbox = subscribe(app, service)
    app.post(get_or_create_link(notebook_of(party.clients[1])).get_absolute_url())
    play(party)
    send()
    assert inbox.take() == [YOUR_TURN]


@slow
def test_nothing_is_sent_of_a_table_with_bots_or_of_what_came_before_subscribing(service):
    party = table_before_a_turn()
    play(party)
    inbox = subscribe(party.clients[1], service)
    party.clients[1].post("/table/quick/", {"request_id": "1"})
    assert notebook_of(party.clients[1]).accesses.count() == 2
    send()
    assert inbox.take() == []


def lobby(service):
    party = Party("friend", "friend", seated=False)
    Match.objects.update(first_announcer=2)
    wait(LIFETIME.total_seconds())
    inbox = subscribe(party.clients[0], service)
    visitor_by(party.link(Role.PLAY), name="Mehmet")
    look(party.clients[0], party.id)
    return party, inbox


def test_whoever_has_left_the_lobby_is_told_that_the_table_is_full(service):
    party, inbox = lobby(service)
    send()
    assert inbox.take() == []
    visitor_by(party.link(Role.PLAY), name="Işıl")
    send(after=4)
    assert inbox.take() == []
    send(after=1)
    send()
    assert inbox.take() == [("The table is full", "Mehmet, Işıl")]


@slow
def test_whoever_has_seen_the_table_fill_is_not_told_later(service):
    party, inbox = lobby(service)
    visitor_by(party.link(Role.PLAY), name="Işıl")
    look(party.clients[0], party.id)
    send()
    assert inbox.take() == []


@slow
def test_a_full_table_and_its_first_turn_are_one_message(service):
    party, inbox = lobby(service)
    Match.objects.update(first_announcer=0)
    visitor_by(party.link(Role.PLAY), name="Işıl")
    send()
    assert inbox.take() == [("The table is full", "Your turn · Mehmet, Işıl")]


@slow
def test_a_rematch_is_announced_to_those_who_have_not_seen_it(service):
    party = table_before_a_turn()
    end_the_match(party)
    inboxes = [subscribe(party.clients[seat], service) for seat in range(3)]
    party.post(0, "rematch")
    again = party.match.rematch
    Match.objects.update(turn=None)
    look(party.clients[0], again.pk)
    look(party.clients[2], party.id)
    send()
    assert inboxes[1].received[0].payload["data"] == again.get_absolute_url()
    assert [each.take() for each in inboxes] == [
        [],
        [("Ayşe asks for a rematch.", "Ayşe, Işıl")],
        [],
    ]


@slow
def test_a_rematch_with_a_free_seat_is_announced_again_when_it_is_full(service):
    party = table_before_a_turn()
    lose_the_seat(party)
    end_the_match(party)
    asker, friend = (subscribe(party.clients[seat], service) for seat in (0, 2))
    party.post(0, "rematch")
    send()
    assert (asker.take(), friend.take()) == ([], [("Ayşe asks for a rematch.", "Ayşe")])
    Match.objects.update(first_announcer=1)
    visitor_by(party.match.rematch.links.get(role=Role.PLAY), name="Can")
    send()
    assert asker.take() == [("The table is full", "Can, Işıl")]
    assert friend.take() == [("The table is full", "Ayşe, Can")]


@slow
def test_each_guest_who_is_not_looking_is_told_their_table_in_each_round(client, service):
    evening = evenings.evening_without_group(client)
    guests = {name: evenings.guest_called(name, evening) for name in ("Ayşe", "Can", "Ece", "Ömer")}
    inboxes = {name: subscribe(guest, service) for name, guest in guests.items()}
    matches = evenings.start_round(client, evening, evenings.SEVEN[:6])
    look(guests["Ece"], evening.pk)
    send()
    send()
    first = inboxes["Can"].received[0]
    assert "Table 2" in guests["Can"].get(first.payload["data"]).text
    assert {name: inbox.take() for name, inbox in inboxes.items()} == {
        "Ayşe": [("Go to table 1", "Round 1 · Mehmet, Işıl")],
        "Can": [("Go to table 2", "Round 1 · Deniz, Ece")],
        "Ece": [],
        "Ömer": [],
    }

    for match in matches:
        evenings.finish(match)
    evenings.start_round(client, evening, evenings.SEVEN[1:])
    evenings.post(client, "cancel-round", evening, round=evening.rounds.last().pk)
    send()
    assert inboxes["Can"].take() == []
    evenings.start_round(client, evening, evenings.SEVEN[::-1][:6])
    send()
    assert inboxes["Can"].received[0].headers["topic"] == first.headers["topic"]
    assert inboxes["Can"].take() == [("Go to table 1", "Round 2 · Ömer, Ece")]


@slow
def test_a_tap_reads_and_writes_nothing_for_notifications(service):
    party, _inbox = awaited_player(service)
    with CaptureQueriesContext(connection) as queries:
        play(party)
    assert queries
    assert [each["sql"] for each in queries if "push" in each["sql"]] == []
    assert service.paths == []


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans any small table")
def test_looking_for_events_reads_no_finished_table_or_past_evening():
    with CaptureQueriesContext(connection) as queries:
        due_events()
    assert queries
    for sql in [each["sql"] for each in queries]:
        with connection.cursor() as cursor:
            plan = " ".join(row[3] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}"))
        assert re.search("INDEX (current_seats|one_evening_at_a_time)", plan), plan
        assert not re.search(r"SCAN matches_(match|guest)", plan)


@slow
def test_a_state_is_cleared_away_only_once_its_event_is_too_old_to_be_sent_again(service):
    _party, inbox = awaited_player(service)
    send()
    for seconds, kept in ((LIFETIME.total_seconds() - 100, 1), (100, 0)):
        wait(seconds)
        clear_old_push_states()
        send()
        assert PushState.objects.count() == kept
    assert inbox.take() == [YOUR_TURN]
