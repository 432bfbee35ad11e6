"""When two copies without equal ids are one match, in uploads and in merges."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from matches.imports.copies import MatchCopy
from matches.imports.duplicates import conflicts_of
from matches.imports.matching import CHOICES, Category, Choice, Outline, pair_up, same_match
from matches.models import Match
from matches.notebook.actions.dating import redate
from matches.records import Record, write_notebook, write_record, write_sheet
from matches.records.sheet_writer import write_sheet_workbook
from matches.rules import Announcement, Line, Standings
from tests.core.helpers import let_workers_finish, make_sheet, notebook_of
from tests.games import NAMES
from tests.notebook.helpers import confirm, lines_ending_at, matches_of, preview, upload
from tests.notebook.test_devices import link_of

from .test_uploading_again import lines_in, record_of

LINES = lines_ending_at(1, 0, -1)
NOON = datetime(2019, 4, 23, 12, tzinfo=UTC)
LATER = NOON.replace(year=2024)


def outline(lines, **fields):
    return Outline.of(MatchCopy.of(record_of(*lines, **fields)), str)


def corrected(lines, *numbers):
    return [
        f"{line.split()[0]} 16 0 0" if n in numbers else line for n, line in enumerate(lines, 1)
    ]


def workbook(when, lines=LINES):
    return write_sheet_workbook(record_of(*lines), "en", when and when.date())


@pytest.mark.parametrize(
    ("sheet", "ours", "expected"),
    [
        (LINES, LINES, True),
        (LINES[:1], LINES[:1], True),
        ([LINES[0], "pas"], LINES[:1], False),
        *((LINES, LINES[:deals], deals >= 4) for deals in range(6)),
        (corrected(LINES[:4], 2), LINES[:4], False),
        (corrected(LINES[:5], 2), LINES, True),
        (corrected(LINES, 1, 3, 5), LINES, True),
        (corrected(LINES, 1, 3, 5, 7), LINES, False),
    ],
)
def test_a_few_equal_deals_prove_nothing(sheet, ours, expected):
    one, other = outline(sheet, started_at=NOON), outline(ours, id="x", started_at=NOON)
    assert same_match(one, other) is same_match(other, one) is expected
    assert bool(pair_up({0: one}, {0: other})) is expected


@pytest.mark.parametrize("record_id", ["x", None])
@pytest.mark.parametrize(
    ("hours", "expected"), [(-11.9, True), (11.9, True), (13, False), (-16, False), (24, False)]
)
def test_different_dates_mean_different_matches(record_id, hours, expected):
    begun = NOON + timedelta(hours=hours, microseconds=1)
    ours = outline(LINES, id=record_id, started_at=begun)
    assert same_match(outline(LINES, started_at=NOON), ours) is expected


def test_equal_ids_outweigh_dates_and_deals():
    assert same_match(
        outline(LINES, id="x", started_at=NOON), outline([], id="x", started_at=LATER)
    )


def test_no_short_sheet_is_taken_for_one_of_many_undated_matches():
    rng = Random(1)

    def played(deals):
        standings = Standings()
        for number in range(deals):
            calls = [c for c in standings.remaining(number % 3) if c is not Announcement.PAS]
            winners = rng.choices(range(3), standings.targets, k=16)
            line = Line(rng.choice(calls), tuple(map(winners.count, range(3))))
            standings = standings.add(line)
        return Outline.of(MatchCopy.of(Record(NAMES, entries=standings.lines)), str)

    old = {index: played(6) for index in range(300)}
    short = {index: played(1 + index % 3) for index in range(60)}
    assert any(s.played == o.played[:1] for s in short.values() for o in old.values())
    assert not pair_up(short, old)
    assert not pair_up(old, short)


def test_an_old_sheet_that_begins_like_tonights_is_added_beside_it(client):
    make_sheet(client, LINES[0])
    upload(client, write_sheet(record_of(*LINES)))
    assert sorted(map(len, lines_in(client))) == [1, 15]


def test_without_equal_ids_replacing_is_offered_but_never_suggested(client):
    make_sheet(client, *LINES[:5])
    file = write_sheet(record_of(*LINES))
    assert "The notebook stays as it was." in upload(client, file).text
    upload(client, file, different="replace")
    assert list(map(len, lines_in(client))) == [15]


def test_keep_both_is_on_offer_wherever_there_are_two():
    assert all(Choice.ADD in CHOICES[category] for category in Category)


@pytest.mark.parametrize("record_id", ["x", None])
def test_a_match_that_is_already_there_can_be_kept_twice(client, record_id):
    file = write_record(record_of(*LINES[:2], id=record_id))
    upload(client, file)
    previewed = preview(client, file)
    assert all(t in previewed.text for t in ("Already in the", "Keep both", 'id="save-again"'))
    assert "1 match was added." in confirm(client, previewed, same="add").text
    upload(client, file)
    assert Match.objects.count() == 2


def test_equal_sheets_of_two_years_are_two_matches_and_each_is_saved_once(client):
    for when in (NOON, LATER, NOON, LATER):
        upload(client, workbook(when))
    assert [match.started_at for match in matches_of(client)] == [NOON, LATER]


@pytest.mark.parametrize("when", [NOON, None])
def test_a_file_is_known_again_after_its_date_was_corrected(client, when):
    upload(client, workbook(when, LINES[:2]))
    (match,) = matches_of(client)
    redate(match.pk, LATER, seen=match.started_at.isoformat())
    upload(client, workbook(when, LINES[:2]))
    assert [match.started_at for match in matches_of(client)] == [LATER]


def test_a_match_that_an_earlier_release_saved_is_known_by_its_date(client):
    upload(client, workbook(NOON))
    Match.objects.update(origin=Match.objects.get().origin.partition("@")[0])
    for when in (NOON, LATER):
        upload(client, workbook(when))
    assert [match.started_at for match in matches_of(client)] == [NOON, LATER]


def test_two_short_matches_of_one_file_may_be_equal(client):
    short, long = record_of(LINES[0]), record_of(*LINES[:4])
    for _ in range(2):
        upload(client, write_notebook([short, short, long, long]))
        assert sorted(map(len, lines_in(client))) == [1, 1, 4]


def merge(client, other):
    other.post(link_of(client))
    let_workers_finish()
    return len(matches_of(client)), conflicts_of(notebook_of(client).pk).count()


@pytest.mark.parametrize(("second", "expected"), [(NOON, (1, 0)), (LATER, (2, 0))])
@pytest.mark.parametrize("is_typed", [False, True])
def test_a_merge_goes_by_the_dates_too(client, other, second, expected, is_typed):
    for browser, when in ((client, NOON), (other, second)):
        typed = {"day": when.date()} if is_typed else {}
        upload(browser, workbook(None if is_typed else when, LINES[:4]), **typed)
    assert merge(client, other) == expected


@pytest.mark.parametrize(("deals", "expected"), [(1, (1, 1)), (5, (2, 0))])
def test_a_merge_drops_nothing_for_one_equal_deal(client, other, deals, expected):
    make_sheet(client, LINES[0])
    upload(other, write_sheet(record_of(*LINES[:deals])))
    assert merge(client, other) == expected
