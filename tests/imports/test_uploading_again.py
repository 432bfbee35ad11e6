"""Uploads of matches that the notebook has already, in some form."""

from dataclasses import replace

import pytest

from matches.core.storage.deals import StoredEntry, store_entries
from matches.core.storage.writing import writing
from matches.imports import pipeline
from matches.models import Match, Role
from matches.records import Record, Remark, read_file, write_notebook, write_record, write_sheet
from tests.core.helpers import let_workers_finish, make_sheet
from tests.games import NAMES, standings_after
from tests.notebook.helpers import (
    NO_PAS,
    confirm,
    let_in,
    make_table,
    matches_of,
    played_entries,
    preview,
    upload,
    url,
)

pytestmark = pytest.mark.slow

LINES = ("spades 9 4 3", "hearts 3 8 5", "clubs 4 4 8")
OTHER_LINES = ("spades 6 3 7", "hearts 3 8 5")


def record_of(*lines, **fields):
    return Record(NAMES, entries=standings_after(*lines).lines, **fields)


def lines_in(client):
    return [match.load_standings().lines for match in matches_of(client)]


def rewrite(match, *lines):
    with writing(match.pk) as write:
        store_entries(write.match, [StoredEntry(line) for line in standings_after(*lines).lines])


@pytest.mark.parametrize("first", [write_record, write_sheet])
@pytest.mark.parametrize("second", [write_record, write_sheet])
@pytest.mark.parametrize("record_id", ["abc", None])
def test_twice_leaves_one_copy_in_any_pair_of_formats(client, first, second, record_id):
    record = record_of(*LINES, id=record_id)
    upload(client, first(record))
    assert "Already in the notebook" in preview(client, second(record)).text
    upload(client, second(record))
    assert Match.objects.count() == 1


@pytest.mark.parametrize("file", ["record", "sheet", "download"])
def test_the_notebook_knows_its_own_files(client, file):
    matches = [
        make_sheet(client, *LINES, "pas", "hearts", must_trump=True),
        make_sheet(client),
        make_table(client, played_entries(2, then_moves=5)),
    ]
    for match in matches:
        content = client.get(url(file, None if file == "download" else match)).getvalue()
        assert not preview(client, content).context["has_news"]
        upload(client, content)
    assert matches_of(client) == matches


def test_matches_that_only_look_alike_stay_apart_but_a_repeat_in_one_file_does_not(client):
    one, two = (record_of(*LINES, id=name) for name in "12")
    upload(client, write_notebook([one, two, one]))
    upload(client, write_record(record_of(*LINES, id="3")))
    upload(client, write_sheet(record_of(*OTHER_LINES)))
    assert Match.objects.count() == 4


def test_a_double_tap_saves_once_even_while_the_first_is_at_work(client, monkeypatch):
    previewed, make_rows = preview(client, write_record(record_of(*LINES))), pipeline.new_match_rows

    def tap_again(*arguments):
        monkeypatch.undo()
        assert "Saving the matches" in confirm(client, previewed).text
        let_workers_finish()
        return make_rows(*arguments)

    monkeypatch.setattr(pipeline, "new_match_rows", tap_again)
    confirm(client, previewed)
    assert "1 match was added." in confirm(client, previewed).text
    assert Match.objects.count() == len(matches_of(client)) == 1


def test_a_longer_copy_is_offered_as_an_update_that_followers_see(client, other):
    match = make_sheet(client, LINES[0], "hearts")
    let_in(other, match, Role.WATCH)
    longer = record_of(*LINES, id=str(match.pk))
    previewed = preview(client, write_record(longer))
    assert "The file has more than your copy" in previewed.text
    assert "1 match was updated." in confirm(client, previewed).text
    assert lines_in(other) == [longer.entries]
    assert Match.objects.get().version > match.version
    assert [seat.total for seat in match.seats.all()] == [0, 0, 0]


def test_a_longer_csv_leaves_our_notes_cards_and_house_rules(client):
    entries = played_entries(5)
    ours = Record(NAMES, 0, NO_PAS, entries[:4], (Remark("Çay"),), id="x", kind="sheet")
    upload(client, write_record(ours))
    whole = replace(ours, entries=entries)
    upload(client, write_sheet(whole), different="replace")
    (now,) = read_file(client.get(url("download")).getvalue())
    assert now.entries == (*entries[:4], whole.position.standings.lines[4])
    assert (now.id, now.rules, now.remarks[0].note) == ("x", NO_PAS, "Çay")


def test_a_record_adds_its_cards_to_the_csv_that_came_first(client):
    record = Record(NAMES, 0, NO_PAS, played_entries(1), id="x")
    upload(client, write_sheet(record))
    upload(client, write_record(record), different="replace")
    assert Match.objects.get().deals.get().entry == record.entries[0]


@pytest.mark.parametrize("now", [LINES, OTHER_LINES], ids=["continued", "corrected"])
@pytest.mark.parametrize("write", [write_record, write_sheet])
def test_an_old_file_does_not_undo_later_work_unasked(client, write, now):
    file = write(record_of(LINES[0], id="x"))
    upload(client, file)
    rewrite(Match.objects.get(), *now)
    assert "The notebook stays as it was." in upload(client, file).text
    assert lines_in(client) == [standings_after(*now).lines]


@pytest.mark.parametrize(
    ("choice", "expected"), [("replace", [OTHER_LINES]), ("add", [LINES, OTHER_LINES])]
)
def test_a_different_copy_replaces_or_joins_ours_when_asked_and_once(client, choice, expected):
    file = write_record(record_of(*OTHER_LINES, id=str(make_sheet(client, *LINES).pk)))
    for _ in range(2):
        upload(client, file, different=choice)
        assert lines_in(client) == [standings_after(*lines).lines for lines in expected]


def test_a_file_cannot_change_a_watched_sheet_or_a_table(client, other):
    watched, table = make_sheet(other, LINES[0]), make_table(client)
    let_in(client, watched, Role.WATCH)
    before = lines_in(client)
    file = write_notebook(record_of(*LINES, id=str(match.pk)) for match in (watched, table))
    assert "the file cannot replace it" in upload(client, file, protected="replace").text
    assert lines_in(client) == before


def test_a_deal_entered_after_the_preview_is_not_overwritten_and_the_rest_is_saved(client):
    moved, still = make_sheet(client, LINES[0]), make_sheet(client, LINES[0])
    file = write_notebook(record_of(*LINES, id=str(match.pk)) for match in (moved, still))
    previewed = preview(client, file)
    rewrite(moved, *LINES[:2])
    result = confirm(client, previewed).text
    assert all(text in result for text in ("1 match was updated", "1 match was left out"))
    assert url("summary", moved) in result
    assert lines_in(client) == [standings_after(*lines).lines for lines in (LINES[:2], LINES)]


@pytest.mark.parametrize("lines", [LINES, LINES[:1]], ids=["longer", "same"])
def test_a_match_that_left_after_the_preview_is_reported_and_untouched(client, other, lines):
    match = make_sheet(other, LINES[0])
    let_in(client, match, Role.KEEP)
    previewed = preview(client, write_record(record_of(*lines, id=str(match.pk))))
    client.post(url("delete", match))
    assert "1 match was left out" in confirm(client, previewed).text
    assert lines_in(other) == [standings_after(LINES[0]).lines]


def test_only_one_of_a_files_copies_replaces_the_notebooks(client):
    match = make_sheet(client, LINES[0])
    copies = [record_of(*lines, id=str(match.pk)) for lines in (LINES[:2], LINES)]
    previewed = preview(client, write_notebook(copies))
    assert "the file cannot replace it" in previewed.text
    confirm(client, previewed)
    assert lines_in(client) == [copies[0].entries]


def test_answers_to_another_plan_save_nothing(client):
    previewed = preview(client, write_record(record_of(*LINES)))
    assert "Look again" in confirm(client, previewed, seen="from version 1.0").text
    assert not Match.objects.exists()
