"""A guest keeps their own table's score, and nothing else."""

import json

import pytest
from django.test import Client
from django.urls import reverse

from matches.models import Guest, Link, Match
from matches.notebook.actions.joining import get_or_create_link
from tests.core.helpers import Listening, notebook_of, write_conditions
from tests.groups import helpers as groups
from tests.notebook.helpers import upload
from tests.sheet import posts

from .helpers import (
    SEVEN,
    evening_without_group,
    finish,
    guest_called,
    play_round,
    post,
    start_round,
    url,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def evening(client):
    return evening_without_group(client)


@pytest.fixture
def tables(client, evening):
    """Ayşe is at the first, Can at the second, and Ömer sits out."""
    return start_round(client, evening, SEVEN[:6])


@pytest.fixture
def guest(evening, tables):
    return seated_guest("Ayşe", evening)


def seated_guest(name, evening):
    guest = guest_called(name, evening)
    guest.post(url("guest-sheet", evening))
    return guest


def rights(client):
    notebook = notebook_of(client)
    return dict(Match.objects.held_by(notebook).with_role(notebook).values_list("pk", "role"))


def test_one_scan_leads_from_table_to_table(client, evening):
    scanned = Client().get(evening.link_for("keep"))
    assert scanned.context["names"] == sorted(SEVEN, key=lambda name: name.replace("Ö", "O"))
    assert "batak_notebook" not in scanned.cookies
    guest = guest_called("Can", evening)
    assert guest.get(evening.link_for("keep")).url == url("guest", evening)
    assert evening.get_absolute_url() in guest.get("/").text
    page = Listening(guest, url("guest", evening))
    assert "You are on the list" in page.updates()[0]

    other, own = start_round(client, evening, SEVEN[:6])
    assert "Table 2" in page.updates()[0]
    assert "Table 2" in guest.get(url("guest", evening)).text
    posts.enter(client, other, 1, "spades 9 4 3")
    assert page.updates() == []
    assert guest.post(url("guest-sheet", evening)).url == own.get_absolute_url()
    posts.enter(guest, own, 1, "spades 9 4 3")
    assert posts.saved_lines(own) == ["spades 9 4 3"]
    finish(own), finish(other)

    sheet = Listening(guest, own.get_absolute_url())
    assert "appears here when the next round starts" in sheet.updates()[0]
    play_round(client, evening, [name for name in SEVEN if name != "Can"])
    assert "You sit out this round" in sheet.updates()[0]
    assert "You sit out this round" in page.updates()[0]
    third = start_round(client, evening, SEVEN[::-1][:6])[0]
    assert "Go to table 1" in sheet.updates()[0]
    assert f"rounds:{evening.pk}" in sheet.ask().topics
    guest.post(url("guest-sheet", evening))
    assert rights(guest) == {own.pk: "watch", third.pk: "keep"}


def test_they_see_nothing_else_of_the_group(evening, tables, guest):
    closed = [tables[1].get_absolute_url(), reverse("season:group", args=[evening.group_id])]
    closed += [groups.url(route, evening.group) for route in ("page", "matches", "devices")]
    assert {guest.get(address).status_code for address in closed} == {404}
    own = tables[0]
    pages = [url("guest", evening), url("guest-name", evening), own.get_absolute_url(), "/"]
    pages += [reverse("notebook:summary", args=[own.pk]), reverse("notebook:download")]
    shown = b"".join(guest.get(address).getvalue() for address in pages).decode()
    assert not [link for link in Link.objects.all() if link.token in shown]
    assert reverse("links:share", args=[own.pk]) not in shown
    assert json.loads(guest.get(pages[-1]).getvalue()).get("groups", []) == []


def test_they_cannot_hand_on_rename_or_remove_their_sheet(client, evening, tables, guest):
    own = finish(tables[0])
    for route in ("links:replace", "sheet:rematch", "notebook:date"):
        assert guest.post(reverse(route, args=[own.pk])).status_code == 403, route
    assert guest.get(reverse("links:share", args=[own.pk])).status_code == 403
    setup = {f"name_{seat}": name for seat, name in enumerate(own.names)}
    setup |= {"first_announcer": 0, "neighbour": 1, "deals": 3}
    for change in ({"name_1": "Can"}, {"deals": 6}):
        assert (
            "Only the evening’s organiser" in posts.post(guest, "setup", own, **setup | change).text
        )
    posts.post(guest, "setup", own, **setup | {"neighbour": 2})
    assert posts.fresh(own).names == ("Ayşe", "Işıl", "Mehmet")

    file = guest.get(reverse("notebook:record", args=[own.pk])).getvalue()
    upload(guest, file.replace(b"Mehmet", b"Can"), different="replace")
    groups.post(guest, "take-out", own)
    guest.post(reverse("notebook:delete", args=[own.pk]), {"for_all": "on"})
    assert (posts.fresh(own).evening, posts.fresh(own).names[2]) == (evening, "Mehmet")
    assert guest.post(url("guest-sheet", evening)).url == own.get_absolute_url()


def test_a_rematch_of_their_sheet_is_not_theirs(client, tables, guest):
    own = finish(tables[0])
    posts.post(client, "rematch", own, name_0="A", name_1="B", name_2="C", lot="draw")
    posts.post(guest, "follow", own)
    assert posts.fresh(own).rematch
    assert set(rights(guest)) == {own.pk}


def test_a_wrong_name_is_changed_and_takes_its_sheet_along(evening, tables, guest):
    assert "no longer here" in post(guest, "guest-name", evening, name="Nobody").text
    assert rights(guest) == {tables[0].pk: "keep"}
    post(guest, "guest-name", evening, name="Can")
    guest.post(url("guest-sheet", evening))
    assert rights(guest) == {tables[1].pk: "keep"}


def test_after_the_end_they_only_watch(client, evening, tables, guest):
    for match in tables:
        finish(match)
    post(client, "end", evening)
    assert 'id="result"' in post(guest, "guest-sheet", evening).text
    assert posts.post(guest, "undo", tables[0]).status_code == 403
    assert evening.get_absolute_url() in guest.get(groups.url("list")).text
    guest_called("Can", evening)
    assert Guest.objects.count() == 1
    groups.post(client, "delete", evening.group)
    assert rights(guest) == {tables[0].pk: "watch"}


def test_a_match_that_is_taken_out_leaves_its_guests(client, tables, guest):
    groups.post(client, "take-out", tables[0])
    assert rights(guest) == {}


def test_a_new_link_keeps_the_guests_unless_they_are_removed(client, evening, tables, guest):
    old = evening.link_for("keep")
    post(client, "replace-link", evening, role="keep")
    assert Client().post(old, {"name": "Can"}).status_code == 404
    assert rights(guest) == {tables[0].pk: "keep"}
    post(client, "replace-link", evening, role="keep", shut_out="on")
    assert rights(guest) == {}
    assert post(guest, "guest-name", evening, name="Can").status_code == 404


def test_watchers_never_get_the_link_for_players(evening, tables):
    secret, stranger = evening.link_for("keep"), Client()
    assert secret not in stranger.post(evening.link_for("watch"), {"name": "Can"}, follow=True).text
    assert not Guest.objects.exists()
    watcher = groups.phone_in(evening.group, "watch")
    assert all(secret not in watcher.get(url(route, evening)).text for route in ("page", "links"))


def test_a_member_who_is_removed_does_not_stay_as_a_guest(client, evening, tables):
    watcher, link = groups.phone_in(evening.group, "watch"), evening.link_for("keep")
    watcher.post(link, {"name": "Can"})
    watcher.post(url("guest-sheet", evening))
    assert rights(watcher) == {tables[0].pk: "watch", tables[1].pk: "keep"}
    groups.post(client, "remove", evening.group, member=evening.group.members.last().pk)
    assert (rights(watcher), watcher.get(link).status_code) == ({}, 404)


def test_merged_notebooks_are_one_guest(evening, tables, guest):
    def merge(source, target):
        source.post(get_or_create_link(notebook_of(target)).get_absolute_url(), write_conditions())

    tablet = Client()
    merge(guest, tablet)
    merge(seated_guest("Can", evening), tablet)
    assert rights(tablet) == {tables[0].pk: "keep"}
    assert Guest.objects.get().name == "Ayşe"


@pytest.mark.slow
def test_sixty_guests_behind_one_address_stay_within_the_limits(client):
    names = [f"Ali {number}" for number in range(60)]
    evening = evening_without_group(client, names)
    for _ in range(3):
        play_round(client, evening, names)
    tables = start_round(client, evening, names)
    for index, name in enumerate(names):
        assert rights(seated_guest(name, evening)) == {tables[index // 3].pk: "keep"}
