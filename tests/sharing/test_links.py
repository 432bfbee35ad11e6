import pytest
from django.test import Client
from django.urls import reverse

from matches.models import Access, Notebook, Role
from tests.core.helpers import make_sheet, visitor_by

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(client):
    return make_sheet(client, "spades 9 4 3")


def link_of(match, role):
    return match.links.get(role=role)


def share_page(client, match):
    return client.get(reverse("links:share", args=[match.pk]))


def replace(client, match, **fields):
    return client.post(reverse("links:replace", args=[match.pk]), fields)


@pytest.mark.parametrize("role", [Role.KEEP, Role.WATCH])
def test_a_link_grants_its_role_on_a_tap_and_not_on_a_visit(match, role):
    guest, url = Client(), link_of(match, role).get_absolute_url()
    assert guest.get(url).status_code == 200
    assert (Notebook.objects.count(), Access.objects.count()) == (1, 1)
    assert guest.post(url).url == match.get_absolute_url()
    assert match.accesses.get(is_host=False).role == role


def test_a_keeper_who_opens_the_watch_link_stays_a_keeper(client, match):
    client.post(link_of(match, Role.WATCH).get_absolute_url())
    assert match.accesses.get().role == Role.KEEP


def test_a_watcher_is_not_shown_the_keepers_link(match):
    page = share_page(visitor_by(link_of(match, Role.WATCH)), match).text
    assert link_of(match, Role.WATCH).token in page
    assert link_of(match, Role.KEEP).token not in page


def test_links_use_the_public_address(client, match, settings):
    settings.PUBLIC_URL = "http://batak.example:8000"
    url = link_of(match, Role.KEEP).get_absolute_url()
    assert f'value="http://batak.example:8000{url}"' in share_page(client, match).text


def test_a_replaced_link_stops_working_and_its_guests_stay(client, match):
    old = link_of(match, Role.KEEP)
    guest = visitor_by(old)
    replace(client, match, role="keep")
    assert Client().get(old.get_absolute_url()).status_code == 404
    assert share_page(guest, match).status_code == 200


def test_guests_can_be_shut_out_even_after_an_earlier_replacement(client, match):
    keeper, watcher = (visitor_by(link_of(match, role)) for role in (Role.KEEP, Role.WATCH))
    replace(client, match, role="keep")
    replace(client, match, role="keep", shut_out="on")
    statuses = [share_page(each, match).status_code for each in (keeper, watcher, client)]
    assert statuses == [404, 200, 200]


def test_only_the_host_replaces_links(match):
    link = link_of(match, Role.KEEP)
    assert replace(visitor_by(link), match, role="keep").status_code == 403
    assert link_of(match, Role.KEEP) == link


def test_a_keeper_who_is_shut_out_cannot_come_back_by_the_watchers_link(client, match):
    guest, seen = visitor_by(link_of(match, Role.KEEP)), link_of(match, Role.WATCH)
    client.post(reverse("links:replace", args=[match.pk]), {"role": "keep", "shut_out": "on"})
    assert guest.post(seen.get_absolute_url()).status_code == 404
