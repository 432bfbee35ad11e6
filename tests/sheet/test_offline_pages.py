"""The bundles that the service worker keeps, and a start that has waited on a device."""

import json
from datetime import timedelta

import brotli
import pytest
from django.test import Client
from django.utils import timezone

from matches.models import Match, Notebook
from matches.rules import Game

pytestmark = pytest.mark.django_db

START = {"name_0": "Zeynep", "name_1": "Ali", "name_2": "Can", "lot": "draw", "request_id": "1"}


def texts_of(response):
    return {address: text for address, _type, text in json.loads(response.content)["documents"]}


def test_a_start_that_is_sent_again_later_is_the_same_match_with_the_device_s_lot(client):
    for waited in ({}, {"waited": 90}):
        client.post("/sheet/new/", START | {"drawn_lot": 2} | waited)
    assert list(Match.objects.values_list("first_announcer", "by_lot")) == [(2, True)]


@pytest.mark.parametrize(("waited", "days"), [(3 * 24 * 60 * 60, 3), (10**14, 0)])
def test_a_sheet_keeps_the_day_on_which_it_was_started(client, waited, days):
    client.post("/sheet/new/", START | {"waited": waited})
    age = timezone.now() - Match.objects.get().started_at
    assert round(age / timedelta(days=1)) == days


@pytest.mark.slow
def test_the_shared_bundle_has_every_game_nobody_s_data_and_is_sent_once_for_a_language(client):
    client.post("/sheet/new/", START)
    response = client.get("/offline/")
    texts = texts_of(response)
    for game in Game:
        assert f"/rules/?game={game}" in texts
        assert f"/offline/blanks/{game}/referee" in texts
        for seat in range(3):
            shown, *_ = texts[f"/offline/blanks/{game}/{seat}"].split('<template id="placeholder')
            assert f"{{{seat}}}, what are trumps?" in shown
    assert b"Zeynep" not in response.content

    known = {"If-None-Match": response["ETag"]}
    assert Client().get("/offline/", headers=known).status_code == 304
    turkish = client.get("/offline/", headers=known | {"Accept-Language": "tr"})
    assert 'lang="tr"' in texts_of(turkish)["/"]

    packed = client.get("/offline/", headers={"Accept-Encoding": "gzip, br"}).content
    assert brotli.decompress(packed) == response.content
    # With home and the headers, a first visit is about 61 KB more, and must stay under 120.
    assert len(packed) < 58_000


@pytest.mark.slow
def test_the_own_bundle_has_the_last_game_and_is_empty_without_the_notebook(client):
    client.post("/sheet/new/", START | {"deals": 6})
    response = client.get("/offline/own/")
    texts = texts_of(response)
    assert 'value="Zeynep"' in texts["/sheet/new/"]
    assert "Deal 1 of 6" in texts["/offline/blanks/own/0"]
    known = {"If-None-Match": response["ETag"]}
    assert client.get("/offline/own/", headers=known).status_code == 304
    Notebook.objects.get().devices.all().delete()
    assert texts_of(client.get("/offline/own/", headers=known)) == {}
