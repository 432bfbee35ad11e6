import json
from datetime import UTC, datetime
from random import Random

import pytest

from matches.records import Record, Remark, parse_record, read_record, verdict, write_record
from matches.rules import Announcement, HouseRules, Line
from tests.games import ALL_HOUSE_RULES, NAMES
from tests.records.samples import random_record, read, refusal, source, with_cards

PAS = {"announcement": "pas"}
SPADES = {"announcement": "spades", "tricks": [9, 4, 3]}
HEARTS_ANNOUNCED = {"announcement": "hearts"}


def test_the_verdict_on_a_sheet_tells_of_its_unfinished_deal():
    assert verdict(read(source(PAS, SPADES, HEARTS_ANNOUNCED))) == {
        "valid": True,
        "finished": False,
        "deals_played": 1,
        "totals": [1, -1, 0],
        "places": [1, 3, 2],
        "targets": [3, 8, 5],
        "remaining": [
            ["clubs", "diamonds", "hearts", "no-trump"],
            ["clubs", "diamonds", "spades", "no-trump", "pas"],
            ["clubs", "diamonds", "hearts", "spades", "no-trump", "pas"],
        ],
        "draws": [{"by": 0, "from": 1, "cards": 1}],
        "turn": None,
        "legal": [],
    }


def test_the_verdict_on_a_running_deal_lists_the_legal_moves():
    found = verdict(read(source(with_cards("announce clubs", "start", "play HA", "play HK"))))
    assert found["turn"] == 2
    assert found["legal"] == [f"play H{rank}" for rank in (5, 6, 7, 8, 9, 10, "J", "Q")]


def test_a_finished_match_has_no_targets_draws_or_announcements_left():
    found = verdict(random_record(Random(1)))
    assert (found["finished"], found["targets"], found["draws"]) == (True, None, [])
    assert found["remaining"] == [[], [], []]


@pytest.mark.parametrize("seed", range(4))
def test_a_match_with_cards_reads_back_unchanged(seed):
    rng = Random(seed)
    record = random_record(rng, rng.choice(ALL_HOUSE_RULES))
    assert read_record(write_record(record)) == record


def test_our_own_keys_read_back_unchanged():
    record = Record(
        NAMES,
        2,
        HouseRules(must_trump=True),
        (Line(Announcement.PAS), Line(Announcement.CLUBS, (5, 3, 8))),
        (Remark(added=True), Remark("çay molası ☕", was=Line(Announcement.HEARTS, (6, 3, 7)))),
        id="0c9f",
        started_at=datetime(2026, 3, 1, 22, 30, tzinfo=UTC),
        kind="sheet",
        ended_early=True,
        taken_back=True,
        by_lot=True,
        bots=(None, "club", "expert"),
    )
    assert read_record(write_record(record)) == record
    assert not read_record(write_record(record)).unfit


@pytest.mark.parametrize(
    "keys",
    [
        {"id": 7},
        {"id": " "},
        {"id": "a\0b"},
        {"id": "\ud800"},
        {"id": "x" * 65},
        {"started_at": "Friday"},
        {"started_at": "2026-03-01T22:30"},
        {"started_at": "0001-01-01T00:00+14:00"},
        {"kind": ["sheet"]},
        {"kind": "cards"},
        {"ended_early": "no"},
        {"taken_back": 1},
        {"hinted": 0},
        {"by_lot": "true"},
        {"bots": ["club"]},
        {"bots": [{}, "grandmaster", 1]},
    ],
    ids=ascii,
)
def test_an_optional_value_that_does_not_fit_is_left_out_and_listed(keys):
    record = read(source(**keys))
    assert record == Record(NAMES)
    assert record.unfit == ((*keys, None),)


@pytest.mark.parametrize(
    "keys",
    [
        {"venue": {"city": "İzmir"}},
        {"rules": None, "id": None, "hinted": False, "bots": [None] * 3},
    ],
    ids=ascii,
)
def test_another_programs_keys_and_blank_values_are_ignored(keys):
    record = read(source(**keys))
    assert (record, record.unfit) == (Record(NAMES), ())


@pytest.mark.parametrize(
    ("keys", "remark"),
    [
        ({"note": 5, "added": 1, "was": "pas"}, Remark()),
        ({"was": {"announcement": "clubs", "tricks": [9, 9, 9]}}, Remark()),
        ({"note": " a\0b\ud800\n c "}, Remark("ab c")),
        ({"note": "x" * 200}, Remark("x" * 140)),
    ],
)
def test_a_remark_keeps_only_what_can_be_stored(keys, remark):
    record = read(source(SPADES | keys))
    assert record.remarks == (remark,)
    assert set(record.unfit) == {(key, 0) for key in keys}


def test_a_notes_spacing_is_no_loss():
    assert not read(source(SPADES | {"note": " a\n b " + "c" * 136})).unfit


@pytest.mark.parametrize("key", ["format", "players", "first_announcer", "deals"])
def test_a_required_key_cannot_be_left_out(key):
    error = refusal({name: value for name, value in source().items() if name != key})
    assert (error.code, error.details) == ("key-missing", {"key": key})


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"format": "batak-record/2"}, "unknown-format"),
        ({"players": ["Ayşe", "Mehmet"]}, "key-malformed"),
        ({"players": "abc"}, "key-malformed"),
        ({"players": ["Işık", "IŞIK ", "Ali"]}, "name-repeated"),
        ({"first_announcer": True}, "key-malformed"),
        ({"first_announcer": 3}, "unknown-seat"),
        ({"rules": []}, "key-malformed"),
        ({"rules": {"jokers": True}}, "unknown-rule"),
        ({"rules": {"must_trump": 1}}, "unknown-rule-value"),
        ({"deals": {}}, "key-malformed"),
    ],
    ids=str,
)
def test_a_fault_outside_the_deals_names_no_entry(keys, code):
    error = refusal(source() | keys)
    assert (error.code, error.entry, error.move) == (code, None, None)


@pytest.mark.parametrize(
    ("deals", "code", "entry", "move"),
    [
        ([SPADES, "pas"], "entry-malformed", 1, None),
        ([{}], "entry-malformed", 0, None),
        ([with_cards() | SPADES], "entry-mixed", 0, None),
        ([SPADES | {"tricks": [True, 12, 3]}], "key-malformed", 0, None),
        ([SPADES | {"tricks": [9, 4, None]}], "key-malformed", 0, None),
        ([SPADES | {"announcement": "Spades"}], "unknown-announcement", 0, None),
        ([with_cards() | {"kupon": "sk"}], "unknown-card", 0, None),
        ([with_cards("announce clubs", 5)], "move-malformed", 0, 1),
        ([with_cards("announce clubs", "start", "play ha")], "unknown-card", 0, 2),
        # Of two faults the earlier is named, whether it is the illegal or the unreadable one.
        ([PAS, PAS, "junk"], "pas-used", 1, None),
        (["junk", PAS, PAS], "entry-malformed", 0, None),
        ([with_cards("start", "junk")], "wrong-phase", 0, 0),
        ([with_cards("junk", "start")], "unknown-move", 0, 0),
        ([HEARTS_ANNOUNCED, with_cards("junk")], "deal-unfinished", 1, None),
        ([with_cards("announce clubs"), PAS], "deal-unfinished", 1, None),
    ],
)
def test_the_first_fault_is_named(deals, code, entry, move):
    error = refusal(source(*deals))
    assert (error.code, error.entry, error.move) == (code, entry, move)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_by_a_windows_editor_is_read(encoding):
    text = json.dumps(source(SPADES), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert read(text.encode(encoding)) == parse_record(source(SPADES))


def test_a_record_in_a_code_page_is_read_only_if_that_is_named():
    data = json.dumps(source(SPADES), ensure_ascii=False).encode("cp1254")
    assert refusal(data).code == "not-utf-8"
    assert read(data, encoding="cp1254") == parse_record(source(SPADES))


def test_broken_json_is_located():
    error = refusal("```json\n" + json.dumps(source()) + "\n```")
    assert (error.code, error.details) == ("not-json", {"line": 1, "column": 1})


@pytest.mark.parametrize("text", ['{"ş": 1} x', '{\n"ş": 1,\n"b" 2}', '{"a": 1,}', '[1, {"a": x}]'])
def test_the_place_of_a_syntax_error_is_where_python_finds_it(text):
    with pytest.raises(json.JSONDecodeError) as python:
        json.loads(text)
    error = refusal(text)
    assert (error.code, error.details["line"]) == ("not-json", python.value.lineno)
    # Python 3.13 points at a trailing comma, and earlier versions at what follows it.
    assert error.details["column"] - python.value.colno in ((0, 1) if ",}" in text else (0,))


@pytest.mark.parametrize(
    ("note", "kept"), [("🃏🃏", "🃏🃏"), ("a\\ud83c", "a\\ud83c"), ("\udccf🃏\ud83c", "🃏")]
)
def test_only_half_an_emoji_is_left_out_of_a_note(note, kept):
    assert read(json.dumps(source(SPADES | {"note": note}))).remarks[0].note == kept
