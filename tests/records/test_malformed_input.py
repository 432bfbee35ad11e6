"""Whatever is thrown at the readers, they give sound records or a worded refusal."""

import copy
import json
from random import Random

import pytest
from django.utils import translation

from matches.records import RecordError, read_file, verdict, write_notebook, write_sheet
from matches.wording.records import explain_file
from tests.marks import slow
from tests.records.samples import SHEET, source, with_cards

TRIALS = 500
RECORD = source(
    {"announcement": "pas", "added": True},
    {"announcement": "spades", "tricks": [9, 4, 3], "note": "çay", "was": {"announcement": "pas"}},
    with_cards("announce hearts", "swap SK C2", "start", "draw 1 clubs", "play HK"),
    rules={"passes": "once", "must_trump": True},
    id="a1",
    started_at="2026-03-01T22:30:00Z",
    kind="table",
    bots=[None, "club", "expert"],
)
NOTEBOOK = {"format": "batak-notebook/1", "matches": [RECORD]}
ODD_TEXTS = [
    *("", " ", "\0", "\ud800", "\u202e", "%(seat)s", "x" * 300, "9" * 5000, "²", "٣", "1e3", "-"),
    *('"', "'", "=1+1", "\n", "pas", "Ayşe", "Toplam", "Anons", "0", "16", "-16", "8,5", "♠"),
    *("stop", "draw 3 clubs", "draw 0 clubs", "swap SA", "play S1", "9999-12-31T23:59-23:59"),
]
ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 3, 16, 10**30, 1.0, 0.5, float("nan"), float("inf")),
    *([], {}, [[]] * 3, [None] * 3, [True] * 3, ["a"] * 3, [16, 0, 0], {"a": {}}, *ODD_TEXTS),
]


def outcome(data):
    try:
        records = read_file(data)
    except RecordError as error:
        for language in ("en", "tr"):
            with translation.override(language):
                message = explain_file(error)
            assert message.isprintable()
            assert 0 < len(message) < 300
        return "refused"
    assert b"\\u0000" not in write_notebook(records)
    assert read_file(write_notebook(records)) == records
    for record in records:
        (sheet,) = read_file(write_sheet(record))
        assert verdict(sheet)["totals"] == verdict(record)["totals"]
    return "read"


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mistyped_json(rng):
    document = copy.deepcopy(rng.choice([RECORD, NOTEBOOK]))
    parent, key = rng.choice(list(slots(document)))
    if rng.random() < 0.15:
        del parent[key]
    else:
        parent[key] = rng.choice(ODD_VALUES)
    return json.dumps(document).encode()


def mistyped_sheet(rng):
    rows = [row.split(",") for row in f"{SHEET}Toplam,,,1,3,-4".splitlines()]
    for _ in range(rng.randint(1, 2)):
        row = rng.choice(rows)
        start = rng.randrange(len(row) + 1)
        row[start : start + rng.choice([0, 1, 1, 1, 6])] = [rng.choice(ODD_TEXTS)]
    text = "\n".join(map(rng.choice(",;\t").join, rows))
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1254"]), "replace")


def damaged_bytes(rng):
    text = rng.choice([SHEET, json.dumps(RECORD, ensure_ascii=False)])
    data = bytearray(text.encode(rng.choice(["utf-8", "utf-16", "cp1254"])))
    start = rng.randrange(len(data))
    data[start : start + rng.choice([0, 1, 2, 20, len(data)])] = rng.randbytes(rng.randrange(3))
    return bytes(data)


def test_the_files_are_sound_before_they_are_spoilt():
    assert outcome(json.dumps(NOTEBOOK).encode()) == outcome(SHEET.encode()) == "read"


@pytest.mark.parametrize("seed", [0, slow(1), slow(2)])
@pytest.mark.parametrize("spoil", [mistyped_json, mistyped_sheet, damaged_bytes])
def test_a_spoilt_file_is_read_soundly_or_refused_in_words(spoil, seed):
    rng = Random(seed)
    assert {outcome(spoil(rng)) for _ in range(TRIALS)} == {"read", "refused"}
