"""Whoever has something to lose is offered the notebook's link, until it is saved or declined."""

import re

import pytest
from django.utils import timezone

from matches.models import Daily, Link, Match, Role
from tests.core.helpers import make_sheet, notebook_of, write_conditions
from tests.season.helpers import make_group

from .helpers import end_early, finished_sheet, let_in, make_table, played_entries, url


def is_offered(client, address="/"):
    reply = client.get(address)
    assert reply.status_code == 200
    return 'id="decline-link"' in reply.text


def answer(client, address, **fields):
    """Sends the form of the offer on that page."""
    action = re.search(r'class="link-offer[^>]*action="([^"]*)"', client.get(address).text)[1]
    return client.post(action, fields, follow=True)


def as_a_member(client, other):
    make_group(other).members.create(notebook=notebook_of(client), role=Role.WATCH)


def with_an_upload(client, other):
    Match.objects.filter(pk=make_sheet(client).pk).update(origin="id:elsewhere")


def with_a_streak(client, other):
    daily = Daily.objects.create(day=timezone.localdate())
    daily.attempts.create(notebook=notebook_of(client), total=2)


@pytest.mark.parametrize(
    "give_something",
    [
        pytest.param(lambda client, other: make_group(client), id="as_a_host"),
        pytest.param(lambda client, other: make_sheet(client, "spades 9 4 3"), id="with_a_deal"),
        pytest.param(
            lambda client, other: make_table(other, played_entries(1), friend=client),
            id="with_friends",
        ),
        as_a_member,
        with_an_upload,
        with_a_streak,
    ],
)
def test_home_and_the_notebook_offer_it_to_whoever_has_something(client, other, give_something):
    notebook_of(client)
    assert not is_offered(client)
    give_something(client, other)
    assert is_offered(client)
    assert is_offered(client, url("list"))


def test_it_waits_while_there_is_little_to_lose(client, other):
    make_sheet(client)
    let_in(client, make_sheet(other, "spades 9 4 3"), Role.WATCH)
    table = make_table(client, played_entries(1))
    assert not is_offered(client)
    end_early(table).accesses.update(results_seen=1)
    assert is_offered(client, table.get_absolute_url())


def test_a_sheet_offers_it_only_with_its_result(client):
    assert is_offered(client, finished_sheet(client, 1, 1, -2).get_absolute_url())
    assert not is_offered(client, make_sheet(client, "spades 9 4 3").get_absolute_url())


def test_a_groups_page_warns_its_host_at_once_and_offers_it_to_members(client, other):
    group = make_group(client)
    group.members.create(notebook=notebook_of(other), role=Role.KEEP)
    page = client.get(group.get_absolute_url()).text
    assert page.index("You host a group") < page.index('id="invite"')
    assert is_offered(other, group.get_absolute_url())
    assert "You host a group" not in other.get(group.get_absolute_url()).text


def test_declining_ends_it_for_good_and_makes_no_link(client):
    address = make_group(client).get_absolute_url()
    assert answer(client, address, answer="declined").redirect_chain == [(address, 302)]
    assert not is_offered(client)
    assert not Link.objects.exclude(notebook=None).exists()
    client.post(url("devices"))
    client.post(url("replace-link"), write_conditions())
    assert not is_offered(client)


def test_seeing_the_link_is_not_saving_it_and_a_new_link_is_offered_again(client):
    make_group(client)
    shown = answer(client, "/").context["link"]
    assert is_offered(client)
    saved = {"answer": "saved", "link": shown.pk}
    assert client.post(f"{url('link')}?back=/", saved).url == "/"
    assert not is_offered(client)

    client.post(url("replace-link"), write_conditions())
    assert is_offered(client)
    assert "replaced meanwhile" in client.post(url("link"), saved, follow=True).text
    assert is_offered(client)


def test_taking_the_offer_gives_a_link_to_save_which_opens_the_notebook(client, other):
    match = finished_sheet(client, 1, 1, -2)
    assert client.get(url("link-file")).status_code == 404
    page = answer(client, match.get_absolute_url())
    address = f"http://testserver{Link.objects.get(match=None).get_absolute_url()}"
    assert address in page.text
    assert f'id="back" href="{match.get_absolute_url()}"' in page.text

    file = client.get(url("link-file"), headers={"Accept-Language": "tr"})
    title, _, saved, *_ = file.content.decode("utf-8-sig").splitlines()
    assert (title, saved) == ("Batak 3-5-8 · Defterinin bağlantısı", address)
    assert other.get(url("link-file")).status_code == 404
    other.post(other.post("/open/", {"text": file.content.decode()}).url)
    assert other.get(match.get_absolute_url()).status_code == 200
