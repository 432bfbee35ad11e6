import pytest
from django.test import Client

from matches.models import Device, Link, Notebook, Role
from tests.core.helpers import make_sheet, notebook_of

from .helpers import let_in, make_table, matches_of, played_entries, url


def link_of(client):
    return client.post(url("devices"), follow=True).context["link"].get_absolute_url()


def test_opening_the_link_stores_nothing_until_it_is_confirmed(client, other):
    match = make_sheet(client)
    link = link_of(client)
    assert "It holds 1 match." in other.get(link).text
    assert (Notebook.objects.count(), Device.objects.count()) == (1, 1)
    for _ in range(2):
        assert other.post(link).url == url("list")
    assert matches_of(other) == [match]


def test_merging_keeps_both_notebooks_matches_and_makes_one_of_each_player(client, other):
    matches = [make_sheet(client), make_sheet(other, names=("IŞIL", "Can", "ayşe"))]
    other.post(link_of(client))
    assert matches_of(client) == matches_of(other) == matches
    people = other.get("/notebook/people/").text
    assert [people.count(f">{name}<") for name in ("Ayşe", "ayşe", "Işıl", "IŞIL", "Can")] == [
        1,
        0,
        1,
        0,
        1,
    ]
    assert Notebook.objects.count() == 1


def test_the_old_notebooks_other_devices_follow(client, other):
    match, tablet = make_sheet(client), Client()
    tablet.post(link_of(other))
    other.post(link_of(client))
    assert matches_of(tablet) == [match]


@pytest.mark.parametrize("host_joins", [True, False])
def test_a_match_that_both_have_keeps_the_stronger_right(client, other, host_joins):
    sheet, table = make_sheet(client), make_table(client)
    let_in(other, sheet, Role.WATCH)
    let_in(other, table, Role.WATCH)
    joiner, owner = (client, other) if host_joins else (other, client)
    joiner.post(link_of(owner))
    rights = notebook_of(owner).accesses.values_list("role", "seat", "is_host")
    assert set(rights) == {("keep", None, True), ("play", 0, True)}


def test_two_seats_at_a_running_table_refuse_the_merge(client, other):
    let_in(other, make_sheet(client), Role.WATCH)
    make_table(client, friend=other)
    response = other.post(link_of(client))
    assert response.status_code == 422
    assert "different seats in a match that is not over (Ayşe, Mehmet, Bot Ada)" in response.text
    assert notebook_of(client) != notebook_of(other)
    assert len(matches_of(client)) == len(matches_of(other)) == 2


def test_two_seats_at_a_finished_table_do_not(client, other):
    match = make_table(client, played_entries(15), friend=other)
    other.post(link_of(client))
    assert notebook_of(client) == notebook_of(other) == match.accesses.get().notebook


def test_a_matchs_link_opens_no_notebook(client, other):
    make_sheet(client)
    assert other.post(f"/l/notebook/{Link.objects.first().token}/").status_code == 404
