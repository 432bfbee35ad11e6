"""What the chores clear away, and above all what they leave."""

from datetime import timedelta
from random import Random
from unittest import mock
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from batak_site.benchmark.positions import at, play_until
from matches.bots import Level
from matches.core.access.notebooks import clear_empty_notebooks
from matches.core.background.cleanup import PeriodicCleanup
from matches.core.live import presence
from matches.core.people import adopt_name
from matches.models import Device, Match, Notebook
from matches.notebook.actions.joining import get_or_create_link
from matches.rules import HouseRules, Passes
from matches.table.actions.clearing import clear_abandoned_tables
from matches.table.actions.opening import open_table
from matches.work import CLEANUPS
from tests.core.helpers import make_sheet, notebook_of, write_conditions

from .party import Party

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def rested(monkeypatch):
    for cleanup in (clear_abandoned_tables, clear_empty_notebooks):
        monkeypatch.setattr(cleanup, "_last", None)
        monkeypatch.setattr(cleanup, "_paused_until", 0)


def do_chores_after(days):
    then = timezone.now() - timedelta(days=days)
    Match.objects.update(changed_at=then)
    Notebook.objects.update(created_at=then)
    for cleanup in CLEANUPS:
        cleanup()


def table(client, other=Level.CLUB, *, leader=0, cards=0):
    with mock.patch("matches.core.storage.creating.draw_lot", return_value=leader):
        rules = HouseRules(passes=Passes.NONE)
        match = open_table(notebook_of(client), uuid4(), "", [other, other], rules)
    if cards:
        play_until(match.pk, Random(0), lambda deal: len(deal.view(None).played) == cards)
    return match


def test_a_table_that_is_played_over_days_stays_once_its_cards_are_dealt():
    dealt, _lobby = (Party(pace="correspondence", seated=seated) for seated in (True, False))
    do_chores_after(31)
    assert Match.objects.get() == dealt.match


@pytest.mark.parametrize(
    "state", [{"other": None}, {}, {"leader": 1, "cards": 2}], ids=["lobby", "dealt", "bots led"]
)
def test_a_table_where_nobody_played_goes_after_a_month_and_its_owner_plays_on(client, state):
    table(client, **state)
    do_chores_after(31)
    assert not any(model.objects.exists() for model in (Match, Notebook))
    assert client.post("/table/quick/", write_conditions(), follow=True).status_code == 200


def test_a_table_stays_for_a_month(client):
    table(client)
    do_chores_after(29)
    assert Match.objects.exists()


def test_whatever_someone_has_put_work_into_stays(client):
    make_sheet(client)
    table(client, cards=1)
    table(client, leader=1, cards=3)
    play_until(table(client).pk, Random(0), at(2))
    for mark in ({"origin": "a file"}, {"taken_back": True}, {"status": "ended-early"}):
        Match.objects.filter(pk=table(client).pk).update(**mark)
    watched = table(client).accesses.get()
    presence.arrive(watched, "a" * 8, in_view=False, lasts=presence.HELD_FOR)
    abandoned = table(client)
    kept = set(Match.objects.exclude(pk=abandoned.pk))
    do_chores_after(400)
    assert set(Match.objects.all()) == kept


def test_a_notebook_stays_while_it_holds_anything():
    linked, named, shared, _empty = (notebook_of(Client()) for _ in range(4))
    get_or_create_link(linked)
    adopt_name(named.pk, "Ayşe")
    Device.objects.create(digest="another", notebook=shared)
    do_chores_after(31)
    assert set(Notebook.objects.all()) == {linked, named, shared}


def test_a_round_gets_past_what_stays_and_then_rests(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr("matches.core.background.cleanup._BATCH_SIZE", 2)
    ids, visited = [Notebook.objects.create().pk for _ in range(3)], []
    cleanup = PeriodicCleanup(Notebook.objects.all, visited.append)
    cleanup()
    assert visited == ids[:2]
    cleanup()
    with django_assert_num_queries(0):
        cleanup()
    assert visited == ids
    monkeypatch.setattr("matches.core.background.cleanup.monotonic", lambda: float("inf"))
    cleanup()
    assert visited == ids + ids[:2]
