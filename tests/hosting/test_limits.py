from datetime import timedelta

import pytest
from django.conf import settings as site_settings
from django.test import Client
from django.utils import timezone

from batak_site.limits import COUNTED_ROUTES, client_network
from matches.models import Device, Match, Notebook, RateLimitCounter
from matches.notebook.actions.joining import get_or_create_link
from matches.rules import HouseRules
from tests.core.helpers import make_sheet, notebook_of, write_conditions

from .routes import address_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def two_of_each(settings):
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, 2)


def open_table(address="127.0.0.1", **headers):
    return Client().post("/table/quick/", write_conditions(), REMOTE_ADDR=address, headers=headers)


def test_every_allowance_guards_some_route():
    assert {"matches", *COUNTED_ROUTES.values()} == set(site_settings.RATE_LIMITS)


@pytest.mark.parametrize("name", COUNTED_ROUTES)
def test_a_limited_route_refuses_the_request_past_its_allowance(client, name):
    url = address_of(name)
    assert [client.post(url).status_code == 429 for _ in range(3)] == [False, False, True]


@pytest.mark.parametrize("name", ["sheet:new", "table:quick"])
def test_a_refused_form_spends_nothing(client, name):
    fields = {**write_conditions(), "level": "unknown"}
    assert {client.post(address_of(name), fields).status_code for _ in range(3)} == {422}
    assert not RateLimitCounter.objects.exists()


def test_a_repeated_tap_counts_once(client):
    fields = write_conditions()
    assert {client.post("/table/quick/", fields).status_code for _ in range(3)} == {302}
    assert [open_table().status_code for _ in range(2)] == [302, 429]


def test_a_rematch_counts_once_it_is_made(client):
    names = {f"name_{seat}": name for seat, name in enumerate("ABC")}
    fields = {**names, "lot": "drawn", "first_announcer": 0, **HouseRules().as_dict()}

    def rematch(match):
        return client.post(
            address_of("sheet:rematch", match_id=match.pk), fields | write_conditions()
        )

    sheets = [make_sheet(client) for _ in range(3)]
    rematch(sheets[0])
    assert not RateLimitCounter.objects.exists()
    Match.objects.update(status=Match.Status.ENDED_EARLY)
    assert [rematch(each).status_code for each in sheets] == [302, 302, 429]
    assert Match.objects.count() == 5


@pytest.mark.parametrize(
    "address",
    [
        lambda owner: "/notebook/devices/",
        lambda owner: "/notebook/devices/replace/",
        lambda owner: make_sheet(owner).links.get(role="watch").get_absolute_url(),
        lambda owner: get_or_create_link(notebook_of(owner)).get_absolute_url(),
    ],
    ids=["devices", "replace", "match link", "notebook link"],
)
def test_new_browsers_are_limited_and_known_ones_go_on(client, address):
    notebook_of(client)
    url = address(client)
    replies = [Client().post(url, write_conditions()) for _ in range(11)]
    assert [reply.status_code for reply in replies] == [302] * 10 + [429]
    assert "Too many new browsers" in replies[-1].text
    assert Notebook.objects.count() <= Device.objects.count() == 11
    assert client.post("/notebook/devices/").status_code == 302


def test_a_host_who_allows_more_matches_allows_their_players_too(settings):
    settings.RATE_LIMITS["matches"] = 4
    assert [Client().post("/notebook/devices/").status_code for _ in range(13)].count(302) == 12


def test_the_refusal_says_why_and_for_how_long_and_makes_no_match(django_assert_num_queries):
    open_table(), open_table()
    with django_assert_num_queries(1):
        refusal = open_table()
    assert "Too many matches have been started" in refusal.text
    assert "Try again in 60 minutes." in refusal.text
    assert 3500 < int(refusal["Retry-After"]) <= 3600
    assert Match.objects.count() == 2


def test_a_script_gets_the_bare_sentence_in_its_language():
    open_table(), open_table()
    refusal = open_table(**{"HX-Request": "true", "Accept-Language": "tr"})
    assert refusal.text.strip() == (
        '<p class="notice notice--error" id="advice" role="alert">'
        "Bağlı olduğun ağdan çok fazla oyun başlatıldı. 60 dakika sonra tekrar dene.</p>"
    )


def test_other_addresses_and_other_kinds_have_allowances_of_their_own(client):
    open_table(), open_table()
    assert open_table("127.0.0.2").status_code == 302
    assert client.post("/admin/login/").status_code == 200


def test_the_allowance_returns_after_an_hour_and_old_counts_are_cleared_away():
    open_table(), open_table(), open_table("127.0.0.2")
    RateLimitCounter.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    assert open_table().status_code == 302
    assert [usage.count for usage in RateLimitCounter.objects.all()] == [
        1,
        1,
    ]  # A match and its notebook.


def test_a_form_from_another_site_spends_nothing():
    assert Client(enforce_csrf_checks=True).post("/table/quick/").status_code == 403
    assert not RateLimitCounter.objects.exists()


@pytest.mark.parametrize(
    ("proxies", "forwarded", "client"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2, 192.0.2.3", "192.0.2.2"),
        (1, "", "127.0.0.1"),
        (3, "192.0.2.1", "127.0.0.1"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_the_stated_proxies_are_believed(rf, settings, proxies, forwarded, client):
    settings.PROXIES = proxies
    assert client_network(rf.post("/", headers={"X-Forwarded-For": forwarded})) == client
