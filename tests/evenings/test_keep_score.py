"""Keep score with any number of names, and the evening that has no group."""

import json

import pytest
from django.test import Client
from django.urls import reverse

from matches.models import Evening, Group, Match
from matches.notebook.actions.joining import get_or_create_link
from tests.core.helpers import let_workers_finish, notebook_of, write_conditions
from tests.groups import helpers as groups
from tests.notebook.helpers import matches_of, upload

from .helpers import SEVEN, evening_without_group, keep_score, play_round, post, state_of, url

pytestmark = pytest.mark.django_db

SIXTY = [f"Ali {number}" for number in range(60)]


def test_three_names_start_a_sheet_wherever_they_are_typed(client):
    reply = keep_score(client, ["Can", "Ece"], name_1="Ayşe")
    assert reply.url == Match.objects.get().get_absolute_url()
    assert Match.objects.get().names == ("Ayşe", "Can", "Ece")
    assert not Group.objects.exists()


def test_more_start_one_evening_even_from_a_double_tap(client):
    fields = {**write_conditions(), "name_0": "Ayşe", "name_1": "Can", "name_2": "Ece"}
    pasted = ["1. Ömer", "2) Işıl\t- Su,", "", "007"]
    replies = [keep_score(client, pasted, lot="drawn", **fields) for _ in range(2)]
    evening = Evening.objects.get()
    assert [reply.url for reply in replies] == [evening.get_absolute_url()] * 2
    assert state_of(evening).here == ["Ayşe", "Can", "Ece", "Ömer", "Işıl", "Su", "007"]
    assert evening.rules.most_deals == 3


def test_a_list_from_a_chat_needs_no_other_name_and_loses_its_marks(client):
    pasted = ["1.\u2060 \u2060Can", "\u2060•\u2060  \u2060Ece", "3. Su", "4. Naz", "5.", "6. "]
    evening = evening_without_group(client, pasted, name_0="", name_1=" ", name_2="")
    assert state_of(evening).here == ["Can", "Ece", "Su", "Naz"]


@pytest.mark.parametrize(
    ("first", "more", "complaint"),
    [
        ("", ["Can", "Ece"], "That makes 2."),
        ("Ayşe", SIXTY, "That makes 61."),
        ("Ayşe", ["Can", "Ece", "AYŞE"], "AYŞE"),
        ("", ["Can", "Ece", "Su", "can"], "can"),
        ("", ["Can", "Ece", "Su", "x" * 21], "at most 20"),
    ],
)
def test_a_faulty_list_is_refused_and_kept(client, first, more, complaint):
    reply = keep_score(client, more, name_0=first)
    assert complaint in reply.context["form"].errors["more"][0]
    assert list(reply.context["form"].errors) == ["more"]
    assert "\n".join(more) in reply.text
    assert not Group.objects.exists()


def test_home_leads_to_it_while_it_runs_and_results_afterwards(client):
    evening = evening_without_group(client)
    tile = f'href="{evening.get_absolute_url()}"'
    play_round(client, evening)
    assert tile in client.get("/").text
    post(client, "end", evening)
    assert tile not in client.get("/").text
    results = client.get(groups.url("list")).text
    assert tile in results
    assert evening.group.get_absolute_url() not in results


@pytest.mark.slow
def test_kept_as_a_group_it_has_a_season_and_its_next_evening_starts_from_its_choices(client):
    evening = evening_without_group(client)
    choices = {"turns": "standing", "tables": 2, "planned_rounds": 4, "deals": 6}
    play_round(client, evening)
    post(client, "edit", evening, ticked=SEVEN, typed="Naz", **choices)
    assert 'id="keep-group"' in post(client, "end", evening).text
    assert "Give the group a name" in post(client, "keep-group", evening, name=" ").text
    post(client, "keep-group", evening, name="Moda")
    group = Group.objects.get(name="Moda")
    assert group.get_absolute_url() in client.get(groups.url("list")).text
    season = client.get(reverse("season:group", args=[group.pk])).text
    assert all(name in season for match in group.matches.all() for name in match.names)
    initial = client.get(url("new", group)).context["form"].initial
    assert {key: initial[key] for key in choices} == choices
    assert initial["ticked"] == state_of(evening).people.regulars == [*SEVEN, "Naz"]


def test_ended_without_a_match_it_leaves_nothing(client):
    assert post(client, "end", evening_without_group(client)).redirect_chain == [("/", 302)]
    assert not Group.objects.exists()


def test_deleted_it_leaves_its_matches(client):
    evening = evening_without_group(client)
    matches = play_round(client, evening)
    assert "evening has been deleted" in groups.post(client, "delete", evening.group).text
    assert set(matches_of(client)) == set(matches)
    assert not Evening.objects.exists()


@pytest.mark.slow
def test_its_rounds_and_tables_travel_in_the_file_and_count_once_after_a_merge(client):
    evening, other = evening_without_group(client), Client()
    post(client, "edit", evening, ticked=SEVEN, turns="standing", planned_rounds=3, deals=3)
    taken_out = play_round(client, evening)[0]
    play_round(client, evening)
    groups.post(client, "take-out", taken_out)
    file = client.get(reverse("notebook:download")).getvalue()
    assert json.loads(file)["groups"][0]["evenings"][0]["rounds"][0]["tables"][0] is None
    upload(other, file)
    copy, original = state_of(Evening.objects.get(origin=evening.pk)), state_of(evening)
    assert copy.history == original.history
    assert [table[:2] for table in copy.tables] == [(1, 2), (2, 1), (2, 2)]
    assert (copy.evening.planned_rounds, copy.evening.group.is_listed) == (3, False)

    assert 'id="put-back"' in client.get(evening.get_absolute_url()).text
    groups.post(client, "earlier", evening.group)
    assert state_of(evening).tables[0][:3] == (1, 1, taken_out)
    other.post(get_or_create_link(notebook_of(client)).get_absolute_url(), write_conditions())
    let_workers_finish()
    assert list(Evening.objects.all()) == [evening]
    assert len(matches_of(other)) == 4
