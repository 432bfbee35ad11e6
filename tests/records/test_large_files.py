"""JSON that is too large to decode at once."""

import json
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from matches.records import Record, read_file, read_record, write_notebook, write_record
from matches.records.limits import MAX_ENTRIES, MAX_MATCH_BYTES, MAX_MOVES, MEGABYTE
from matches.rules import parse_move
from matches.rules.house import MOST_DEALS
from matches.rules.replay import Played
from matches.table.actions.playing import MAX_PASSES, MAX_SWAPS
from tests.games import NAMES, dealt_with
from tests.records.samples import SHEET_LINES, as_bytes, refusal, source, with_cards

FULL = Record(
    NAMES,
    entries=SHEET_LINES,
    id="a",
    started_at=datetime(2026, 3, 1, tzinfo=UTC),
    kind="table",
    ended_early=True,
    taken_back=True,
    by_lot=True,
    bots=(None, None, "club"),
)
NOTEBOOK = write_notebook([FULL, replace(FULL, id="🃏")])


def large(data):
    return as_bytes(data).replace(b"{", b'{"pad": "%b", ' % (b"x" * MAX_MATCH_BYTES), 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("data", [NOTEBOOK, write_record(FULL)], ids=["notebook", "record"])
def test_it_is_read_as_a_small_file_is(data, encoding):
    assert read_file(large(data).decode().encode(encoding)) == read_file(data)


def test_a_line_of_text_too():
    assert read_record(large(write_record(FULL)).decode()) == FULL


@pytest.mark.parametrize(
    "data",
    [
        NOTEBOOK[:-9],
        NOTEBOOK + b"x",
        NOTEBOOK.replace(b'"first_announcer": 0', b'"first_announcer": x'),
        NOTEBOOK.replace(b"[7, 3, 6]", b"[7, 3, 7]"),
        NOTEBOOK.replace(b"notebook/1", b"notebook/2"),
        {"format": "batak-notebook/1"},
        {"format": "batak-notebook/1", "matches": {}},
        {"format": "batak-notebook/1", "matches": [source(), 5]},
        {"format": 5},
        [{"a": 1}],
        b'{"a": ' + b"[" * 100_000,
    ],
    ids=lambda _data: "",
)
def test_it_is_refused_as_a_small_file_is(data):
    small, big = refusal(data), refusal(large(data))
    assert (big.code, big.details.keys()) == (small.code, small.details.keys())
    assert (big.match, big.entry) == (small.match, small.entry)
    assert big.details.get("line") == small.details.get("line")


def test_a_match_has_a_limit_of_its_own():
    match = source({"announcement": "pas", "note": "x" * MAX_MATCH_BYTES})
    error = refusal({"format": "batak-notebook/1", "matches": [source(), match]})
    assert (error.code, error.match) == ("match-too-large", 1)


def test_no_match_that_a_table_allows_reaches_that_limit():
    remark = {"note": "🃏" * 140, "was": {"announcement": "diamonds", "tricks": [10, 3, 3]}}
    longest = [with_cards(*["swap S10 H10"] * (MAX_SWAPS + 70)) | remark] * MOST_DEALS
    passes = [with_cards("announce pas") | remark] * MAX_PASSES
    assert len(longest) + len(passes) <= MAX_ENTRIES
    written = json.dumps(source(*longest, *passes), ensure_ascii=False, indent=2).encode()
    assert len(written) < 0.7 * MAX_MATCH_BYTES


def test_a_record_loses_its_indentation_rather_than_outgrow_the_limit():
    played = Played(dealt_with(), (parse_move("swap S10 H10"),) * MAX_MOVES)
    assert len(write_record(replace(FULL, entries=(played,) * 60))) < MAX_MATCH_BYTES


def objects_and_an_emoji():
    junk = b'{"a":0},' * 2_400_000 + '"🃏'.encode() + b"x" * (44 * MEGABYTE) + b'"'
    return as_bytes(source(extra=[])).replace(b'"extra": []', b'"extra": [%b]' % junk)


def tiny_matches():
    padding = '"🃏'.encode() + b"x" * (53 * MEGABYTE) + b'"'
    return b'{"format": "batak-notebook/1", "matches": [%b%b]}' % (b"0," * 4_999_000, padding)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
@pytest.mark.parametrize(
    ("make", "said"), [(objects_and_an_emoji, '"valid": true'), (tiny_matches, "too-many-matches")]
)
def test_the_costliest_files_fit_in_512_megabytes(make, said, tmp_path):
    (file := tmp_path / "large.json").write_bytes(make())
    capped = 'ulimit -v 524288 && OPENBLAS_NUM_THREADS=1 exec "$@"'
    referee = [sys.executable, Path(__file__).parents[2] / "manage.py", "referee", file]
    result = subprocess.run(["sh", "-c", capped, "sh", *referee], capture_output=True, text=True)
    assert said in result.stdout, result.stderr
