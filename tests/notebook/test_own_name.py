"""The reader has one name: "You" until they give one, and then that, on every page."""

import re

import pytest
from django.test import Client
from django.urls import resolve, reverse

from matches.core.people import People, people_as_json
from matches.models import Notebook, Role
from matches.notebook.actions.joining import get_or_create_link
from matches.rules import HouseRules
from matches.table.choices import load_bot_choice
from tests.core.helpers import make_sheet, notebook_of, visitor_by, write_conditions
from tests.groups.helpers import make_group
from tests.hosting.old_schema import LAST_OF_1_1, old_schema
from tests.season.helpers import rename
from tests.table.party import ALL_BUT_THE_LAST, CERTAIN, Party, rig

pytestmark = pytest.mark.django_db


def give_name(client, name):
    return client.post(reverse("notebook:own-name"), {"name": name})


def nameless_match(client):
    reply = client.post(reverse("table:quick"), {**write_conditions(), "level": "club"})
    party = Party.at(resolve(reply.url).kwargs["match_id"], client)
    rig(party.match, CERTAIN, "announce spades", "start", after=ALL_BUT_THE_LAST, first=1)
    party.post(0, "claim")
    return party


def labels_on(client, address):
    """Which of the reader's possible names stand alone in an element."""
    page = client.get(address, follow=True).text
    page = re.sub(r'(?s)<(thead|nav|title).*?</\1>|class="callouts"', "", page)
    return set(re.findall(r"[>·]\s*(You|Player|Deniz)\s*[<·]", page))


def test_a_nameless_reader_is_you_and_takes_their_matches_along_to_a_name(client):
    party = nameless_match(client)
    client.post(reverse("table:quick"), write_conditions())
    record = reverse("notebook:record", args=[party.id])
    pages = [
        party.url(),
        reverse("notebook:list"),
        reverse("notebook:summary", args=[party.id]),
        reverse("notebook:statistics") + "?against=bots",
        reverse("season:people"),
        reverse("review:deal", args=[party.id, 15]),
    ]
    before = client.get(record).content
    assert {page: labels_on(client, page) for page in pages} == {page: {"You"} for page in pages}
    give_name(client, "Deniz")
    assert {page: labels_on(client, page) for page in pages} == {page: {"Deniz"} for page in pages}
    assert client.get(record).content == before
    party.post(0, "rematch")
    assert party.match.rematch.names[0] == "Deniz"


def test_renaming_ones_nameless_self_among_the_players_gives_the_name(client):
    client.post(reverse("table:quick"), write_conditions())
    rename(client, "Player", "Deniz")
    assert notebook_of(client).own_name == "Deniz"


def test_a_nameless_player_whom_the_reader_watches_is_not_the_reader(client):
    watcher = visitor_by(nameless_match(client).link(Role.WATCH))
    assert labels_on(watcher, reverse("notebook:list")) == {"Player"}
    give_name(watcher, "Deniz")
    assert labels_on(watcher, reverse("notebook:list")) == {"Player"}


def test_a_name_from_the_sheets_becomes_me_unless_the_two_have_met(client):
    make_sheet(client, names=("Denz", "Can", "Naz"))
    make_sheet(client, names=("Deniz", "Can", "Naz"))
    notebook = notebook_of(client)
    give_name(client, "Denz")
    assert give_name(client, "Deniz").url == reverse("settings")
    assert people_as_json(notebook.pk) == [{"name": "Deniz", "spellings": ["Denz"], "me": True}]
    refused = give_name(client, "Can")
    assert (refused.status_code, "Add an initial" in refused.text) == (422, True)
    assert (refused.context["form"]["name"].value(), notebook.own_name) == ("Can", "Deniz")


def test_another_name_at_one_table_does_not_rename_the_reader(client):
    give_name(client, "Ayşe")
    client.post(Party(seated=False).link(Role.PLAY).get_absolute_url(), {"name": "Ayşe K"})
    assert notebook_of(client).own_name == "Ayşe"


def test_a_group_knows_a_device_by_its_owners_one_name(client):
    group, member = make_group(client), Client()
    link = group.links.get(role=Role.WATCH).get_absolute_url()
    member.post(link, {"name": "Işıl"})
    assert notebook_of(member).own_name == "Işıl"
    give_name(member, "Deniz")
    assert "Deniz" in client.get(reverse("groups:devices", args=[group.pk])).text


def test_a_device_that_joins_brings_its_nameless_matches_and_its_bots(client):
    named = Client()
    give_name(named, "Deniz")
    client.post(reverse("table:quick"), {**write_conditions(), "level": "expert"})
    client.post(get_or_create_link(notebook_of(named)).get_absolute_url())
    assert People(notebook_of(client).pk).name_of("Player") == "Deniz"
    assert load_bot_choice(notebook_of(client)).levels == ["expert"] * 2


def store_old_notebooks(old):
    def create(model, **fields):
        return old.get_model("matches", model).objects.create(**fields)

    def table(notebook, name, *levels, **fields):
        match = create("Match", kind="table", first_announcer=0, **fields)
        for index, level in enumerate(("", *levels)):
            match.seats.create(index=index, name=f"P{index}" if index else name, bot_level=level)
        match.accesses.create(notebook=notebook, role="play", seat=0, is_host=True)

    regular, marked, nameless = (create("Notebook", own_name=n) for n in ("Deniz", "Ali", "Gracz"))
    table(regular, "Oyuncu", "club", "club")
    table(regular, "Deniz", "expert", "beginner", length=9, must_trump=True)
    table(regular, "Deniz", "", "club", length=3)
    table(regular, "Deniz", "club", "club", length=3, purpose="daily")
    marked.people.create(name="Dayı", is_me=True).spellings.create(text="Ali")
    table(nameless, "Gracz", "club", "club")
    table(renamed := create("Notebook"), "Player", "club", "club")
    renamed.people.create(name="Gül").spellings.create(text="Player")
    return regular.pk, marked.pk, nameless.pk, renamed.pk


@pytest.mark.slow
def test_the_name_and_the_choice_of_bots_outlast_the_upgrade(transactional_db):
    with old_schema(LAST_OF_1_1) as old:
        ids = store_old_notebooks(old)
    regular, marked, nameless, renamed = (Notebook.objects.get(pk=pk) for pk in ids)
    assert people_as_json(regular.pk) == [{"name": "Deniz", "spellings": ["Oyuncu"], "me": True}]
    assert (marked.own_name, nameless.own_name, renamed.own_name) == ("Dayı", "", "Gül")
    choice = load_bot_choice(regular)
    assert choice == (HouseRules(deals=9, must_trump=True), ["expert", "beginner"])
    assert load_bot_choice(nameless) == (HouseRules(), ["club", "club"])
    assert choice.summary == "Expert + Beginner · 9 deals · Classic, with house rules"
