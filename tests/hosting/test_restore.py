"""A phone that sleeps through a restore, and wakes with a sheet that no longer exists."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from matches.models import Match
from tests.core.helpers import make_sheet, write_conditions
from tests.sheet.pages import Page

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="backups are for SQLite"),
]


@pytest.fixture
def asleep(client, tmp_path):
    """It last saw hearts announced. As many writes have followed the restore as were lost."""
    match = make_sheet(client, "spades 9 4 3")
    backup = call_command("backup", tmp_path / "backup.sqlite3")
    page = Page.open(client, "page", match).press("announce-hearts")
    page.version = Match.objects.get().version
    call_command("restore", backup)
    Page.open(client, "page", match).press("announce-clubs")
    return page


def contract():
    return Match.objects.get().load_standings().contract


def test_its_poll_gets_the_restored_sheet(client, asleep):
    reply = client.get(asleep.address, {"since": asleep.version}, headers={"HX-Request": "true"})
    assert reply.status_code == 200
    assert reply.context["sheet"].standings.contract == "clubs"


def test_its_stream_gets_the_restored_sheet(client, asleep):
    def stream(seen):
        return client.get(asleep.address, {"seen": seen}, headers={"Accept": "text/event-stream"})

    reply = stream(asleep.version)
    assert "event: update" in reply.text
    assert reply.context["sheet"].standings.contract == "clubs"
    assert "event: update" not in stream(Match.objects.get().version).text


def test_its_undo_is_refused(asleep):
    assert asleep.press("undo").status == 409
    assert contract() == "clubs"


def test_its_undo_is_refused_if_it_names_only_a_version(client, asleep):
    address = reverse("sheet:undo", args=[Match.objects.get().pk])
    assert client.post(address, write_conditions() | {"version": asleep.version}).status_code == 409
    assert contract() == "clubs"
