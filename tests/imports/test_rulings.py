import json

import pytest
from django.test import Client

from matches.records import read_file, write_sheet
from tests.core.helpers import make_sheet
from tests.notebook.helpers import matches_of, preview, upload, url
from tests.sheet.posts import enter, saved_lines, saved_rulings

pytestmark = pytest.mark.django_db
REVOKE = "revoke 2 1 1 -2"


@pytest.fixture
def match(client):
    """A revoke is noted on its running deal."""
    match = make_sheet(client, "hearts")
    enter(client, match, 1, "hearts", seen="hearts", ruling=f"revoke:{match.seats.last().pk}")
    return match


def record_of(client):
    (record,) = json.loads(client.get(url("download")).getvalue())["matches"]
    return record


def as_file(record):
    return json.dumps(record).encode()


def category(client, content):
    (item,) = preview(client, content).context["job"].matches.all()
    return item.category


def test_the_notebooks_file_carries_rulings_to_another_notebook(client, match):
    enter(client, match, 1, "hearts 8 5 3")
    enter(client, match, 2, "clubs", ruling=f"revoke:{match.seats.first().pk}")
    other = Client()
    upload(other, client.get(url("download")).getvalue())
    (copy,) = matches_of(other)
    assert saved_lines(copy) == ["hearts 9 6 1", "clubs"]
    assert saved_rulings(copy) == [REVOKE, "revoke 0 -2 1 1"]
    assert "Illegal card by Işıl" in other.get(url("summary", copy)).text


def test_a_spreadsheet_is_the_same_match_and_takes_no_ruling_away(client, match):
    enter(client, match, 1, "hearts 8 5 3")
    (record,) = read_file(as_file(record_of(client)))
    assert category(client, write_sheet(record)) == "same"

    longer = record_of(client)
    longer["deals"] = [{"announcement": "hearts", "tricks": [9, 6, 1]}, {"announcement": "clubs"}]
    upload(client, as_file(longer))
    assert (saved_lines(match), saved_rulings(match)) == (["hearts 9 6 1", "clubs"], [REVOKE])


def test_a_copy_that_only_adds_a_ruling_is_taken_in(client):
    match = make_sheet(client, "hearts 9 6 1")
    record = record_of(client)
    record["deals"][0]["rulings"] = [{"foul": "revoke", "by": 2, "moved": [1, 1, -2]}]
    upload(client, as_file(record))
    assert saved_rulings(match) == [REVOKE]


def test_a_copy_that_finishes_the_deal_without_its_ruling_is_a_conflict(client, match):
    record = record_of(client)
    record["deals"][0]["tricks"] = [9, 6, 1]
    assert category(client, as_file(record)) == "longer"
    del record["deals"][0]["rulings"]
    assert category(client, as_file(record)) == "different"
