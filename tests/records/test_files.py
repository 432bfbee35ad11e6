"""Notebooks, files that stop short, and the limits."""

import json
from dataclasses import replace

import pytest

from matches.records import Record, limits, read_file, write_notebook, write_record, write_sheet
from tests.games import NAMES
from tests.marks import exhaustive
from tests.records.samples import SHEET, SHEET_LINES, read, refusal, source, with_cards

RECORD = Record(NAMES, entries=SHEET_LINES, id="a", by_lot=True, bots=(None, None, "club"))


def notebook(*matches):
    return {"format": "batak-notebook/1", "matches": list(matches)}


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_notebook_reads_back_unchanged(count):
    records = tuple(replace(RECORD, id=str(number)) for number in range(count))
    assert read_file(write_notebook(records)) == records


def test_a_fault_in_a_notebook_names_its_match_entry_and_move():
    error = refusal(notebook(source(), source({"announcement": "pas"}, with_cards("start"))))
    assert (error.code, error.match, error.entry, error.move) == ("wrong-phase", 1, 1, 0)


@pytest.mark.parametrize("data", [write_record(RECORD), write_notebook([RECORD])], ids=len)
def test_json_that_is_cut_off_anywhere_is_refused_as_such(data):
    assert {refusal(data[:end]).code for end in range(1, len(data.strip()))} == {"cut-off"}


def test_our_sheet_is_refused_when_cut_off_inside_a_row():
    data = write_sheet(RECORD, "tr")
    row_ends = {end for end in range(len(data)) if {*data[end - 1 : end + 1]} & {*b"\r\n"}}
    for end in set(range(1, len(data))) - row_ends:
        refusal(data[:end])


@pytest.mark.parametrize("rest", ["4", "4,Ay", "4,Ayşe,clu"])
def test_a_typed_sheet_is_refused_when_it_stops_inside_a_cell(rest):
    error = refusal(SHEET + rest)
    assert (error.code, error.row) == ("cut-off", 6)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty-file"),
        (b"\xef\xbb\xbf \r\n", "empty-file"),
        (b"PK\x03\x04\x14\x00", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture"),
        (b"\xff\xd8\xff\xe1" + "Maça".encode(), "picture"),
        (b"\0\0\0\x18ftypheic", "picture"),
        (b"%PDF-1.7\n", "picture"),
        (b"\x1f\x8b\x08\0\xff" + "Maça".encode() * 9, "not-text"),
        (SHEET.encode("utf-8-sig") + "Maça kaldı\n".encode("cp1254"), "not-utf-8"),
        (b"[1, 2]", "not-a-record"),
    ],
)
def test_a_file_of_another_kind_is_named_for_what_it_is(data, code):
    assert refusal(data).code == code


def nested(depth):
    return source(extra=json.loads("[" * (depth - 1) + "]" * (depth - 1)))


def swaps(count):
    there_and_back = ["swap SK SA", "swap SA SK"] * count
    return source(with_cards(*["announce clubs", *there_and_back][:count]))


def passes(count):
    return source(*[{"announcement": "pas"}] * count, rules={"passes": "unlimited"})


@pytest.mark.parametrize(
    ("make", "limit", "code"),
    [
        (nested, limits.MAX_NESTING, "too-deep"),
        (swaps, limits.MAX_MOVES, "too-many-moves"),
        (passes, limits.MAX_ENTRIES, "too-many-entries"),
        exhaustive(lambda rows: SHEET + "x\n" * (rows - 5), limits.MAX_SHEET_ROWS, "too-many-rows"),
        exhaustive(
            lambda size: SHEET.encode().ljust(size, b"\n"), limits.MAX_SHEET_BYTES, "too-large"
        ),
    ],
)
def test_a_file_is_read_up_to_a_limit_and_refused_past_it(make, limit, code):
    assert read(make(limit)).players == NAMES
    assert refusal(make(limit + 1)).code == code


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"{".ljust(limits.MAX_FILE_BYTES + 1), "too-large"),
        (lambda: b"x".ljust(limits.MAX_SHEET_BYTES + 1), "too-large"),
        (lambda: "[" * 100_000, "too-deep"),
        (lambda: "[" + "0," * limits.MAX_VALUES, "too-many-values"),
        (lambda: "[" + "9" * 5000 + "]", "number-too-long"),
        (lambda: notebook(*[0] * (limits.MAX_MATCHES + 1)), "too-many-matches"),
        (lambda: SHEET + "4,Ayşe,pas\n" * limits.MAX_ENTRIES, "too-many-entries"),
        (lambda: SHEET + "x" * 200_000, "row-unreadable"),
    ],
)
def test_an_enormous_file_is_refused(make, code):
    assert refusal(make()).code == code
