"""A group's renames and merges, as its members' own pages show them."""

import pytest
from django.test import Client
from django.urls import reverse

from matches.core.people import people_as_json, restore_people
from matches.models import Role
from tests.core.helpers import notebook_of
from tests.evenings.helpers import play, start_evening, state_of
from tests.groups.helpers import FOUR, make_group, phone_in, post
from tests.notebook.helpers import let_in, url

from .helpers import edit, played, rename, short_match


@pytest.fixture
def evening(client):
    """Ayşe, Mehmet and Işıl have played one match, and Deniz sat out."""
    evening = start_evening(client, make_group(client))
    play(client, evening, FOUR[:3])
    return evening


def test_someone_renamed_in_a_group_is_one_player_for_every_member(client, evening):
    watcher, stranger = phone_in(evening.group, Role.WATCH), Client()
    let_in(stranger, short_match(watcher, "AYŞE", "Can", "Naz"), Role.WATCH)
    rename(client, "Ayşe", "Teyze", evening.group)
    play(client, evening, ["Teyze", "Mehmet", "Işıl"])
    assert played(client) == {"Teyze": 2, "Mehmet": 2, "Işıl": 2}
    assert played(watcher) == {"Teyze": 3, "Mehmet": 2, "Işıl": 2, "Can": 1, "Naz": 1}
    assert "Ayşe" not in watcher.get(url("list")).text
    assert "AYŞE" in played(stranger)


def test_members_follow_a_merge_and_its_undoing(client, evening):
    play(client, evening, FOUR[1:])
    edit(client, "Mehmet", me="yes")
    edit(client, "Ayşe", evening.group, other="Deniz")
    rename(client, "Işıl", "Su")
    assert played(client) == {"Ayşe": 2, "Mehmet": 2, "Su": 2}
    assert state_of(evening).here == list(FOUR[:3])
    edit(client, "Ayşe", evening.group, spelling=["Deniz"])
    assert played(client) == {"Ayşe": 1, "Deniz": 1, "Mehmet": 2, "Su": 2}
    state = state_of(evening)
    assert state.here == state.people.regulars == list(FOUR)


def test_a_members_own_name_for_someone_stands_and_stays_theirs(client, evening):
    member = phone_in(evening.group, Role.KEEP)
    rename(member, "Ayşe", "Hala")
    rename(client, "Ayşe", "Teyze", evening.group)
    play(client, evening, ["Teyze", "Mehmet", "Işıl"])
    assert (played(member)["Hala"], played(client)["Teyze"]) == (2, 2)
    assert played(member, reverse("season:group", args=[evening.group_id]))["Teyze"] == 2


def test_a_member_can_separate_what_the_group_merged(client, evening):
    play(client, evening, FOUR[1:])
    edit(client, "Ayşe", evening.group, other="Deniz")
    edit(client, "Ayşe", spelling=["Deniz"])
    assert played(client) == {"Ayşe": 1, "Deniz": 1, "Mehmet": 2, "Işıl": 2}


def test_an_alias_that_means_someone_else_to_a_member_joins_nobody(client, evening):
    short_match(client, "Baba", "Can", "Naz")
    short_match(client, "Player", "Can", "Naz")
    edit(client, "Mehmet", other="Baba")
    restore_people(evening.group, [{"name": "Deniz", "spellings": ["Baba", "Player"], "me": False}])
    play(client, evening, ["Deniz", "Ayşe", "Işıl"])
    assert [played(client)[name] for name in ("Mehmet", "Deniz", "Player")] == [2, 1, 1]


@pytest.mark.parametrize("step", ["leave", "remove", "delete"])
def test_the_names_outlast_the_membership(
    client, evening, step, django_capture_on_commit_callbacks
):
    group, member = evening.group, phone_in(evening.group, Role.KEEP)
    rename(client, "Ayşe", "Teyze", group)
    for name in ("Ayşe", "Teyze"):
        short_match(member, name, "Can", "Naz")
    assert people_as_json(notebook_of(member).pk) == []
    membership = group.members.get(is_host=False)
    with django_capture_on_commit_callbacks(execute=True):
        post(member if step == "leave" else client, step, group, member=membership.pk)
    assert not notebook_of(member).memberships.exists()
    assert played(member)["Teyze"] == (3 if step == "delete" else 2)


def test_earlier_matches_bring_a_regulars_other_names_and_join_no_two_regulars(client, evening):
    group, member = evening.group, phone_in(evening.group, Role.KEEP)
    rename(client, "Ayşe", "Teyze", group)
    for phone, name, nickname in (client, "Teyze", "Ayşecik"), (member, "Mehmet", "Memo"):
        for spelling in (nickname, "Player"):
            short_match(phone, spelling, "Deniz", "Işıl")
        edit(phone, name, other=nickname)
        edit(phone, name, me="yes")
        post(phone, "earlier", group)
    assert people_as_json(group) == [
        {"name": "Mehmet", "spellings": ["Memo"], "me": False},
        {"name": "Teyze", "spellings": ["Ayşe", "Ayşecik", "Player"], "me": False},
    ]


def test_saving_the_group_keeps_a_renamed_regular_in_place(client, evening):
    rename(client, "Ayşe", "Teyze", evening.group)
    names = ["Teyze", "Mehmet", "Deniz"]
    post(client, "edit", evening.group, name="Salı", ticked=names, typed="Can")
    assert state_of(evening).people.regulars == [*names, "Can"]
    assert state_of(evening).winners == ["Teyze"]
