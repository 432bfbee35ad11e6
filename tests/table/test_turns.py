"""Whose move a table waits for, and the tables that wait for a notebook."""

from pathlib import Path

import pytest
from django.db import connection

from matches.models import Access, Match
from matches.table.state import load_table
from tests.core.helpers import let_workers_finish, notebook_of
from tests.hosting.old_schema import LAST_OF_1_1, copy_rows, old_schema

from .party import Party, let_time_pass

pytestmark = pytest.mark.django_db


def awaited(party):
    return list(Access.objects.awaited().filter(match=party.id).values_list("seat", flat=True))


def test_the_stored_turn_follows_the_game_from_the_first_deal():
    party = Party()
    for _move in range(7):
        deal, since = party.deal, party.match.turn_since
        assert awaited(party) == [deal.turn]
        public = next(m for m in deal.legal_moves if deal.apply(m).events != deal.events)
        party.move(deal.turn, public)
        assert party.match.turn_since > since


def test_a_swap_does_not_show_in_how_long_the_table_has_waited(friends):
    friends.move(0, "announce spades")
    since = friends.match.turn_since
    assert friends.move(0, "swap S2 D3").status_code == 200
    assert friends.match.turn_since == since


def test_bots_wait_for_nobody(solo):
    assert (solo.match.turn, awaited(solo)) == (0, [])


def test_a_table_that_was_ended_waits_again_once_it_is_reopened(friends):
    friends.post(1, "end")
    assert not Access.objects.current()
    let_time_pass(friends.match, 60)
    ended_at = friends.match.changed_at
    friends.post(2, "reopen")
    assert awaited(friends) == [0]
    assert friends.match.turn_since > ended_at


def test_finding_a_notebooks_tables_reads_none_of_its_finished_matches(friends):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite counts its steps.")
    notebook = notebook_of(friends.clients[0])

    def steps():
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 1)
        assert len(notebook.accesses.awaited()) == 1
        connection.connection.set_progress_handler(None, 1)
        return len(counted)

    before = steps()
    finished = Match.objects.bulk_create(
        Match(kind="table", status="finished", first_announcer=0) for _each in range(50)
    )
    Access.objects.bulk_create(
        Access(notebook=notebook, match=match, role="play", seat=0, is_archived=True)
        for match in finished
    )
    assert steps() <= before


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_an_upgrade_finds_whose_turn_it_is():
    with old_schema(LAST_OF_1_1):
        copy_rows(Path(__file__).parents[1] / "hosting/kept/1.1/batak.sqlite3")
    let_workers_finish()
    (access,) = Access.objects.awaited()
    assert access.seat == load_table(access.match).deal.turn
    assert access.match.turn_since == access.match.changed_at
    assert set(
        Access.objects.filter(match__kind="table").values_list("match__status", "is_archived")
    ) == {
        ("running", False),
        ("finished", True),
    }
