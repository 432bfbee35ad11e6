"""Turning notifications on and off, and the server's key."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client

from matches.models import Device, Link, Match, PushState, PushSubscription, VapidKey
from matches.push.subscriptions import get_or_create_key
from tests.core.helpers import make_sheet, notebook_of
from tests.evenings import helpers as evenings
from tests.table.party import Party

from .helpers import SUBSCRIPTION, awaited_player, look, play, refresh, send, subscribe

pytestmark = pytest.mark.django_db


def test_without_https_nothing_is_offered_or_stored(client, service, settings):
    assert 'id="push-switch"' in client.get("/settings/").text
    settings.PUBLIC_URL = "http://192.168.1.2:8000"
    assert "push" not in client.get("/settings/").text
    for address in (SUBSCRIPTION, "/notifications/key/"):
        reply = client.post(address, service.new_inbox().fields)
        assert (reply.status_code, "no HTTPS" in reply.text) == (422, True)
    assert not PushSubscription.objects.exists()
    assert not VapidKey.objects.exists()


def test_only_a_tap_turns_them_on_and_a_device_has_one_subscription(client, service):
    assert refresh(client, service.new_inbox().fields) == "off"
    assert not Device.objects.exists()
    subscribe(client, service)
    inbox = subscribe(client, service)
    Client().delete(SUBSCRIPTION)
    assert PushSubscription.objects.get().endpoint == inbox.fields["endpoint"]
    client.delete(SUBSCRIPTION)
    assert refresh(client, inbox.fields) == "off"


@pytest.mark.slow
def test_a_page_brings_the_language_and_the_endpoint_up_to_date(service):
    party, old = awaited_player(service)
    new = service.new_inbox()
    assert refresh(party.clients[1], new.fields, "tr") == "on"
    send()
    assert (old.take(), new.take()[0][0]) == ([], "Sıra sende")


def test_faulty_keys_are_refused_and_the_subscription_stays(client, service):
    fields = subscribe(client, service).fields
    for fault in ({"p256dh": ""}, {"p256dh": "A" * 87}, {"auth": "ş" * 22}, {"auth": "A" * 21}):
        reply = client.post(SUBSCRIPTION, fields | fault)
        assert (reply.status_code, "incomplete" in reply.text) == (422, True)
    assert PushSubscription.objects.values(*fields).get() == fields


def test_looking_stores_nothing_but_for_a_subscriber_and_a_real_table(client, service):
    match = make_sheet(client)
    assert look(client, match.pk) == "off"
    subscribe(client, service)
    assert look(client, uuid4()) == "on"
    assert not PushState.objects.exists()
    Device.objects.update(wrote_at=None)
    look(client, match.pk)
    assert PushState.objects.get().topic == match.pk
    assert Device.objects.get().wrote_at is None


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_connections_that_make_the_key_at_once_all_get_the_same(monkeypatch):
    together = Barrier(4)

    def find_none():
        together.wait()

    def make(_):
        try:
            return get_or_create_key().public_key
        finally:
            connection.close()

    monkeypatch.setattr(VapidKey.objects, "first", find_none)
    with ThreadPoolExecutor(together.parties) as threads:
        keys = set(threads.map(make, range(together.parties)))
    assert keys == {VapidKey.objects.get().public_key}


def test_an_iphone_gets_the_link_that_brings_its_notebook_into_the_app(client, https):
    notebook = notebook_of(client)
    assert "/l/" not in client.get("/notifications/iphone/").text
    page = client.post("/notifications/iphone/", follow=True).text
    address = Link.objects.get(notebook=notebook).get_absolute_url()
    assert f'data-copy="https://batak.example.org:8443{address}"' in page
    assert "/l/" not in Client().post("/notifications/iphone/", follow=True).text


@pytest.mark.slow
def test_a_table_offers_them_only_while_it_waits_for_someone_else_over_days(service):
    party, _inbox = awaited_player(service)

    def offered():
        return [seat for seat in range(3) if 'id="push-offer"' in party.get(seat).text]

    assert offered() == []
    Match.objects.update(pace="correspondence")
    assert offered() == [0, 2]
    while not party.match.deals_played:
        play(party)
    assert offered() == []
    solo = Party("club", "club")
    assert "push.js" not in solo.clients[0].get(solo.url()).text


@pytest.mark.slow
def test_a_guests_sheet_counts_as_the_evening_and_offers_them_once_it_is_over(client, https):
    evening = evenings.evening_without_group(client)
    guest = evenings.guest_called("Can", evening)
    match = evenings.start_round(client, evening, evenings.SEVEN[:6])[1]
    page = evenings.post(guest, "guest-sheet", evening).text
    assert f"/notifications/looking/{evening.pk}/" in page
    assert 'id="push-offer"' not in page
    evenings.finish(match)
    assert 'id="push-offer"' in guest.get(match.get_absolute_url()).text
