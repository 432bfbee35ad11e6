"""Renaming, merging, separating and "me"."""

import pytest
from django.urls import reverse

from matches.core.people import People, people_as_json
from matches.models import Match, Role, Seat
from matches.notebook.actions.joining import get_or_create_link
from tests.core.helpers import notebook_of
from tests.notebook.helpers import let_in, make_table, url

from .helpers import edit, played, rename, short_match


def me(client):
    return People(notebook_of(client).pk).me


def test_a_new_name_shows_in_this_notebook_alone_and_changes_no_match(client, other):
    theirs, own = short_match(other), short_match(client, "AYŞE", "Can", "Naz")
    let_in(client, theirs, Role.WATCH)

    def stored():
        files = [client.get(url("record", each)).content for each in (theirs, own)]
        return files, list(Match.objects.values()), list(Seat.objects.values())

    before = stored()
    for _ in range(2):
        assert rename(client, "Ayşe", "Teyze").url.endswith("?player=Teyze")
    assert stored() == before
    assert played(client)["Teyze"] == 2
    for address in (url("list"), url("summary", theirs), url("statistics"), reverse("sheet:new")):
        page = client.get(address).text
        assert "Teyze" in page
        assert "Ayşe" not in page
        assert "AYŞE" not in page
        assert "Teyze" not in other.get(address).text


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("MEHMET", "Add an initial"),
        ("Can", "merge them below"),
        (" ", "needs a name"),
        ("x" * 21, "20"),
    ],
)
def test_a_name_that_cannot_be_taken_is_refused_with_the_cause(client, name, cause):
    short_match(client)
    short_match(client, "Can", "Naz", "Mehmet")
    reply = rename(client, "Ayşe", name)
    assert reply.status_code == 422
    assert cause in reply.text
    assert reply.context["form"]["name"].value() == name
    assert people_as_json(notebook_of(client).pk) == []


def test_a_mistyped_name_does_not_swallow_its_next_bearer(client):
    short_match(client)
    rename(client, "Ayşe", "Can")
    for _ in range(2):
        assert rename(client, "Can", "Ayşe").url.endswith("?player=Ay%C5%9Fe")
    short_match(client, "Can", "Mehmet", "Işıl")
    assert played(client) == {"Ayşe": 1, "Can": 1, "Mehmet": 2, "Işıl": 2}


def test_a_merge_counts_two_names_as_one_and_can_be_undone(client):
    for name in ("Ali", "Veli", "VELİ", "Aliş"):
        short_match(client, name, "Can", "Naz")
    edit(client, "Ali", other="Aliş")
    apart = played(client)
    for _ in range(2):
        edit(client, "Ali", other="Veli")
        assert played(client) == {"Ali": 4, "Can": 4, "Naz": 4}
    assert edit(client, "Ali", spelling=["Ali"]).status_code == 422
    for _ in range(2):
        edit(client, "Ali", spelling=["Veli", "VELİ"])
        assert played(client) == apart == {"Ali": 2, "Veli": 2, "Can": 4, "Naz": 4}


def test_two_who_have_met_are_not_merged_and_stay_two_if_they_meet_later(client):
    short_match(client, "Ali", "Can", "Naz")
    short_match(client, "Veli", "Can", "Naz")
    refused = edit(client, "Ali", other="Can")
    assert "Ali and Can have played in one match" in refused.text
    assert refused.context["candidates"] == ["Veli"]
    edit(client, "Ali", other="Veli")
    short_match(client, "Veli", "Ali", "Naz")
    assert played(client) == {"Ali": 3, "Veli": 1, "Can": 2, "Naz": 3}


def test_a_rename_leaves_a_lookalike_alone_who_is_someone_else(client):
    short_match(client, "Ali", "Can", "Naz")
    short_match(client, "ALI", "ALİ", "Can")
    rename(client, "Ali", "Dayı")
    assert People(notebook_of(client).pk).name_of("ALI") == "ALI"


def test_me_takes_the_nameless_matches_along_and_names_the_next_table(client):
    for name in ("Player", "Oyuncu", "Ayşe", "Deniz"):
        short_match(client, name, "Can", "Naz")
    edit(client, "Deniz", me="yes")
    for _ in range(2):
        edit(client, "Ayşe", me="yes")
    assert played(client) == {"Ayşe": 3, "Deniz": 1, "Can": 4, "Naz": 4}
    rename(client, "Ayşe", "Teyze")
    assert me(client) == notebook_of(client).own_name == "Teyze"
    assert client.get(reverse("sheet:new")).context["known"] == ["Teyze", "Can", "Naz", "Deniz"]
    edit(client, "Teyze", me="no")
    assert (me(client), played(client)["Teyze"], played(client)["Player"]) == (None, 1, 1)


def test_me_takes_only_one_of_two_nameless_players_who_have_met(client):
    short_match(client, "Player", "Oyuncu", "Naz")
    for name in ("Player", "Oyuncu", "Ayşe"):
        short_match(client, name, "Can", "Naz")
    edit(client, "Ayşe", me="yes")
    assert played(client)["Ayşe"] == 3


def test_a_bot_keeps_its_name_when_its_namesake_is_renamed(client):
    short_match(client, "Bot Ada", "Can", "Naz")
    table = make_table(client)
    rename(client, "Bot Ada", "Ada")
    assert client.get(url("summary", table)).context["names"] == ("Ayşe", "Bot Efe", "Bot Ada")


def test_who_is_who_outlasts_a_deleted_match_and_a_merge_of_notebooks(client, other):
    gone = short_match(other)
    rename(other, "Ayşe", "Teyze")
    edit(other, "Teyze", me="yes")
    other.post(url("delete", gone))
    short_match(client)
    rename(client, "Mehmet", "Memo")
    other.post(get_or_create_link(notebook_of(client)).get_absolute_url())
    assert played(other) == {"Teyze": 1, "Memo": 1, "Işıl": 1}
    assert me(client) == "Teyze"


def test_a_page_that_is_out_of_date_changes_nothing_and_says_why(client, other):
    short_match(client)
    assert "Nobody here is called Can any more" in edit(client, "Ayşe", other="Can").text
    assert "Nothing was chosen" in edit(client, "Ayşe").text
    assert edit(other, "Ayşe", me="yes").url == reverse("season:people")
    assert me(client) is None
