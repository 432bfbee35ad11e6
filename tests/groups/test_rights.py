"""Who may read and write what in a group, and what it never shows."""

from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from matches.core.live.notifications import notebook_topic
from matches.core.storage.rematch import start_rematch
from matches.groups.urls import urlpatterns
from matches.models import Access, Group, Link, Match, Member
from matches.notebook.actions.joining import get_or_create_link
from matches.practice.serialization import SeatJson, lacks_seats, restore_seats
from matches.rules import HouseRules
from matches.sheet.actions import entering
from matches.table.actions.opening import open_table
from matches.table.actions.rematch import seat_again
from tests.core.helpers import (
    Listening,
    let_workers_finish,
    make_sheet,
    notebook_of,
    visitor_by,
    write_conditions,
)
from tests.evenings import helpers as evenings
from tests.evenings.helpers import finish, play, start_evening, start_match
from tests.notebook.helpers import end_early, make_table, played_entries
from tests.sheet import posts

from .helpers import FOUR, make_group, phone_in, post, url

pytestmark = pytest.mark.django_db

RANKS = ("stranger", "watcher", "keeper", "host")
# The least that each route asks of its visitor.
NEEDS = {
    "watcher": {"page", "matches", "devices", "leave"},
    "keeper": {"edit", "earlier", "take-out", "step-down"},
    "host": {"delete", "replace-link", "remove", "make-host"},
}
READS = {"page", "matches", "devices"}


@pytest.fixture
def group(client):
    return make_group(client)


def held_by(client):
    notebook = notebook_of(client)
    return dict(Match.objects.held_by(notebook).with_role(notebook).values_list("pk", "role"))


def test_each_route_turns_away_those_below_it(client, group):
    evening = start_evening(client, group)
    ids = {"group_id": group, "match_id": play(client, evening)}
    phones = {"watcher": phone_in(group, "watch"), "keeper": phone_in(group, "keep")}
    phones["stranger"] = Client()
    for pattern in urlpatterns:
        (parameter,) = pattern.pattern.converters or [None]
        if parameter not in ids:
            continue
        (needed,) = (rank for rank, routes in NEEDS.items() if pattern.name in routes)
        for rank in RANKS[: RANKS.index(needed)]:
            send = phones[rank].get if pattern.name in READS else phones[rank].post
            status = send(url(pattern.name, ids[parameter])).status_code
            assert status == (404 if rank == "stranger" else 403), (pattern.name, rank)
        if pattern.name in READS:
            assert phones["watcher"].get(url(pattern.name, ids[parameter])).status_code == 200
    assert group.link_for("keep") not in phones["watcher"].get(url("devices", group)).text


def test_a_phone_sees_the_groups_matches_and_nothing_else(client, group):
    private = make_sheet(client, names=FOUR[:3])
    evening = start_evening(client, group)
    before = play(client, evening)
    watcher, keeper = phone_in(group, "watch"), phone_in(group, "keep")
    own = make_sheet(keeper, names=FOUR[:3])
    after = play(keeper, evening)
    assert held_by(watcher) == {before.pk: "watch", after.pk: "watch"}
    assert held_by(keeper) == {before.pk: "keep", after.pk: "keep", own.pk: "keep"}
    assert held_by(client) == {before.pk: "keep", after.pk: "keep", private.pk: "keep"}
    assert posts.post(watcher, "undo", after).status_code == 403


def test_a_link_never_lowers_a_phone_and_may_raise_it(client, group):
    match = play(client, start_evening(client, group))
    phone = phone_in(group, "watch", name="Işıl")
    for role in ("keep", "watch"):
        phone.post(group.link_for(role), write_conditions())
        assert held_by(phone) == {match.pk: "keep"}
    assert [(each.notebook.own_name, each.role) for each in group.members.all()] == [
        ("", "keep"),
        ("Işıl", "keep"),
    ]


def test_a_removed_phone_loses_the_matches_and_every_link_that_it_saw(client, group):
    evening, keeper = start_evening(client, group), phone_in(group, "keep")
    started, brought = play(keeper, evening), make_sheet(keeper, names=FOUR[:3])
    post(keeper, "earlier", group)
    seen = [
        group.link_for("keep"),
        group.link_for("watch"),
        *map(evening.link_for, ("keep", "watch")),
    ]
    seen += [link.get_absolute_url() for link in started.links.all()]
    post(client, "remove", group, member=group.members.last().pk)
    assert held_by(keeper) == {brought.pk: "keep"}
    assert held_by(client) == {started.pk: "keep", brought.pk: "keep"}
    assert [keeper.get(link).status_code for link in seen] == [404] * 6
    assert "no longer works" in keeper.get(seen[0]).text
    keeper.post(reverse("notebook:delete", args=[brought.pk]), {"for_all": "on"})
    assert brought.pk in held_by(client)


@pytest.mark.parametrize("role", ["keep", "watch"])
def test_no_link_of_an_older_evening_lets_a_removed_phone_back_in(client, group, role):
    phone, brought = phone_in(group, role), make_sheet(client, names=FOUR[:3])
    post(client, "earlier", group)
    older = start_evening(client, group)
    played, taken_out = play(client, older), play(client, older)
    evenings.post(client, "end", older)
    start_evening(client, group)
    links = Link.objects.filter(role__in={role, "watch"})
    seen = [link.get_absolute_url() for link in links]
    assert {link.match for link in links} == {None, brought, played, taken_out}
    post(client, "take-out", taken_out)
    # A watcher who is handed a keeper's link gains a right of their own.
    seen.append(played.links.get(role="keep").get_absolute_url())
    phone.post(seen[-1], write_conditions())
    post(client, "remove", group, member=group.members.last().pk)
    assert {phone.post(link, write_conditions()).status_code for link in seen} <= {404, 405}
    assert {phone.get(link).status_code for link in seen} == {404}
    assert held_by(phone) == {}


def test_a_phone_that_leaves_just_before_its_removal_keeps_no_link(client, group):
    phone, link = phone_in(group, "keep"), group.link_for("keep")
    member = group.members.last().pk
    post(phone, "leave", group)
    assert "The links are new" in post(client, "remove", group, member=member).text
    assert phone.get(link).status_code == 404


def test_a_deal_is_refused_if_its_sender_was_removed_before_the_lock(client, group, monkeypatch):
    keeper, match = phone_in(group, "keep"), start_match(client, start_evening(client, group))
    enter = entering.enter

    def remove_then_enter(*args, **kwargs):
        group.members.last().delete()
        enter(*args, **kwargs)

    monkeypatch.setattr(entering, "enter", remove_then_enter)
    assert posts.enter(keeper, match, 1, "spades 9 4 3").status_code == 404
    assert posts.saved_lines(match) == []


def test_the_hosts_role_is_shared_and_then_handed_over(client, group):
    friend = phone_in(group, "watch")
    post(client, "make-host", group, member=group.members.last().pk)
    assert list(group.members.values_list("role", "is_host")) == [("keep", True)] * 2
    post(client, "step-down", group)
    assert post(client, "delete", group).status_code == 403
    assert "A group needs a host" in post(friend, "leave", group).text
    post(client, "leave", group)
    assert group.members.get(is_host=True).notebook == notebook_of(friend)
    assert "no longer in the group" in post(friend, "make-host", group, member=0).text


def test_a_second_host_can_remove_a_lost_one(client, group):
    friend = phone_in(group, "keep")
    post(client, "make-host", group, member=group.members.last().pk)
    post(friend, "remove", group, member=group.members.first().pk)
    assert client.get(url("page", group)).status_code == 404


def test_a_removed_phones_streams_are_told_once_for_all_its_matches(client, group, monkeypatch):
    evening, phone = start_evening(client, group), phone_in(group, "watch")
    play(client, evening), play(client, evening)
    told = []
    monkeypatch.setattr("matches.core.live.notifications.publish", told.append)
    post(phone, "leave", group)
    assert told == [notebook_topic(notebook_of(phone).pk)]


def test_replacing_a_link_keeps_the_phones_and_the_other_link(client, group):
    keeper = phone_in(group, "keep")
    links = [group.link_for(role) for role in ("keep", "watch")]
    post(client, "replace-link", group, role="keep")
    codes = [Client().get(link).status_code for link in links]
    assert codes == [404, 200]
    assert keeper.get(url("edit", group)).status_code == 200


def test_the_only_host_can_neither_leave_nor_be_removed(client, group):
    phone_in(group, "keep")
    for route in ("leave", "step-down"):
        assert "A group needs a host" in post(client, route, group).text
    post(client, "remove", group, member=group.members.first().pk)
    assert group.members.get(is_host=True).notebook == notebook_of(client)


def test_only_own_matches_among_the_regulars_are_brought(client, group):
    ours = make_sheet(client, names=("AYŞE", "Deniz", "Işıl"))
    make_sheet(client, names=("Ayşe", "Deniz", "Can"))
    watched = make_sheet(Client(), names=FOUR[:3])
    client.post(watched.links.get(role="watch").get_absolute_url(), write_conditions())
    watcher = phone_in(group, "watch")
    assert "have 1 more match " in client.get(url("earlier", group)).text
    assert "0 matches" in post(client, "earlier", group, since="2999-01-01").text
    assert "1 match was added" in post(client, "earlier", group).text
    assert held_by(watcher) == {ours.pk: "watch"}
    assert "0 matches" in post(client, "earlier", make_group(client, name="Cuma")).text


def test_the_rematch_of_a_brought_match_stays_private(client, group):
    match = finish(make_sheet(client, names=FOUR[:3], deals=3))
    post(client, "earlier", group)
    keeper = phone_in(group, "keep")
    posts.post(client, "rematch", match, name_0="A", name_1="B", name_2="C", lot="draw")
    assert posts.fresh(match).rematch
    posts.post(keeper, "follow", match)
    assert held_by(keeper) == {match.pk: "keep"}
    assert keeper.get(reverse("links:share", args=[match.pk])).status_code == 403


def test_a_member_opens_the_pages_of_a_match_that_only_the_group_gives(client, group):
    sheet = play(client, start_evening(client, group))
    table = end_early(make_table(client, played_entries(1), friend=Client(), third=[FOUR[2]]))
    post(client, "earlier", group)
    watcher = phone_in(group, "watch")
    for match in (sheet, table):
        assert watcher.get(match.get_absolute_url()).status_code == 200
        assert Listening(watcher, match.get_absolute_url()).ask().status_code == 200
    assert watcher.get(reverse("links:share", args=[sheet.pk])).status_code == 200


def test_the_rematch_of_a_brought_table_stays_private(client, group):
    table = open_table(notebook_of(client), uuid4(), FOUR[0], [None, None], HouseRules(deals=3))
    for name in FOUR[1:3]:
        visitor_by(table.links.get(role="play"), name=name)
    Match.objects.update(status="ended-early")
    post(client, "earlier", group)
    keeper = phone_in(group, "keep")
    assert held_by(keeper) == {table.pk: "watch"}
    host = table.accesses.get(is_host=True)
    again = start_rematch(table.pk, lambda old: seat_again(host, old))
    assert [access.role for access in again.accesses.all()] == ["play"] * 3


def test_a_files_seat_in_a_groups_match_is_restored_and_ends_with_the_membership(client, group):
    match, phone = play(client, start_evening(client, group)), phone_in(group, "watch")
    arguments = notebook_of(phone).pk, [SeatJson("0", 1, [])], {"0": match.pk}
    assert lacks_seats(*arguments)
    restore_seats(*arguments)
    assert not lacks_seats(*arguments)
    assert match.accesses.get().own_seat == 1
    post(client, "remove", group, member=group.members.last().pk)
    assert held_by(phone) == {}


def test_a_groups_match_is_taken_out_before_it_is_deleted(client, group):
    match = play(client, start_evening(client, group))
    watcher, keeper = phone_in(group, "watch"), phone_in(group, "keep")
    delete = reverse("notebook:delete", args=[match.pk])
    for phone in (watcher, client):
        assert phone.post(delete, {"for_all": "on"}).url == url("take-out", match)
        assert match.pk in held_by(phone)
    post(keeper, "take-out", match)
    assert match.accesses.get().notebook == notebook_of(keeper)
    assert posts.fresh(match).evening is None
    keeper.post(delete)
    assert not Match.objects.exists()


def test_shutting_out_a_matchs_guests_leaves_a_member_what_the_group_gives(client, group):
    match = play(client, start_evening(client, group))
    watcher = phone_in(group, "watch")
    watcher.post(match.links.get(role="keep").get_absolute_url(), write_conditions())
    client.post(reverse("links:replace", args=[match.pk]), {"role": "keep", "shut_out": "on"})
    assert held_by(watcher) == {match.pk: "watch"}


def test_a_deleted_group_leaves_its_matches_with_everyone(client, group):
    match, watcher = play(client, start_evening(client, group)), phone_in(group, "watch")
    post(client, "delete", group)
    assert (held_by(client), held_by(watcher)) == ({match.pk: "keep"}, {match.pk: "watch"})
    assert (Group.objects.count(), Access.objects.count()) == (0, 2)


@pytest.mark.parametrize("was_in", [None, "watch"])
def test_a_place_in_a_group_follows_a_merge_of_notebooks(client, group, was_in):
    match = play(client, start_evening(client, group))
    tablet = phone_in(group, was_in) if was_in else Client()
    client.post(get_or_create_link(notebook_of(tablet)).get_absolute_url(), write_conditions())
    let_workers_finish()
    assert Member.objects.values_list("notebook", "role", "is_host").get() == (
        *(notebook_of(tablet).pk, "keep", True),
    )
    assert held_by(tablet) == {match.pk: "keep"}


def test_a_double_tap_makes_one_group_and_a_name_stays_text(client):
    fields = {**write_conditions(), "name": " <b>Salı</b> ", "typed": "A, B, <i>"}
    pages = [client.post(url("new"), fields, follow=True) for _ in range(2)]
    assert Group.objects.get().name == "<b>Salı</b>"
    assert all("&lt;b&gt;Salı" in page.text and "<b>Salı" not in page.text for page in pages)
