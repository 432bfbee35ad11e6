"""Merging two notebooks."""

from django.test import Client

from matches.models import Notebook, Role
from matches.records import write_notebook
from tests.core.helpers import let_workers_finish, make_sheet, notebook_of

from .helpers import confirm, let_in, matches_of, preview, sheets, upload, url
from .test_devices import link_of


def test_all_the_matches_come_at_once_with_the_stronger_right(client, other):
    ours, *theirs = make_sheet(client), *(make_sheet(other) for _ in range(3))
    let_in(client, theirs[0], Role.WATCH)
    other.post(link_of(client))
    assert matches_of(other) == [ours, *theirs]
    assert set(notebook_of(other).accesses.values_list("role", "is_host")) == {("keep", True)}
    assert Notebook.objects.count() == 1


def test_the_merged_notebooks_link_stops_at_once(client, other):
    make_sheet(other)
    make_sheet(other)
    old_link = link_of(other)
    other.post(link_of(client))
    assert Client().post(old_link).status_code == 404


def test_a_second_merge_loses_nothing(client, other):
    third = Client()
    matches = [make_sheet(browser) for browser in (client, other, third) for _ in range(2)]
    third.post(link_of(other))
    other.post(link_of(client))
    assert matches_of(third) == matches


def test_one_of_each_double_stays(client, other):
    file = write_notebook(sheets(5, "spades 9 4 3"))
    upload(client, file)
    upload(other, file)
    other.post(link_of(client))
    let_workers_finish()
    origins = [match.origin for match in matches_of(client)]
    assert len(origins) == len(set(origins)) == 5


def test_a_double_that_somebody_else_follows_stays(client, other):
    make_sheet(client, "spades 9 4 3")
    upload(other, client.get(url("download")).getvalue())
    let_in(follower := Client(), matches_of(other)[0], Role.WATCH)
    other.post(link_of(client))
    let_workers_finish()
    assert len(matches_of(follower)) == 1


def test_a_join_waits_for_a_file_that_is_being_saved(client, other):
    confirm(other, preview(other, write_notebook(sheets(9))))
    assert "is still being saved" in other.post(link_of(client)).text
    let_workers_finish()
    assert (len(matches_of(other)), len(matches_of(client))) == (9, 0)
