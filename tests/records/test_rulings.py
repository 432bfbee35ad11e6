import json

import pytest
from django.utils import translation

from matches.records import (
    Flaw,
    exact_fingerprint,
    fingerprint,
    record_as_json,
    verdict,
    write_sheet,
)
from matches.rules import Fault
from matches.wording.records import explain_file
from tests.records.samples import read, refusal

REVOKE = {"foul": "revoke", "by": 1, "moved": [1, -2, 1]}
CLUBS = {"announcement": "clubs", "tricks": [5, 5, 6]}


def record(*rulings, entry=CLUBS):
    deals = [{"announcement": "pas"}, entry | {"rulings": list(rulings)}]
    table = {"players": ["Deniz", "Gül", "Ömer"], "rules": {"passes": "unlimited"}}
    return {"format": "batak-record/1", **table, "first_announcer": 0, "deals": deals}


@pytest.mark.parametrize("entry", [CLUBS, {"announcement": "clubs"}])
def test_rulings_are_written_as_they_were_read(entry):
    source = record(
        REVOKE,
        {"foul": "kept-back", "by": 2, "moved": [1, 0, -1]},
        {"foul": "kept-back", "by": 0, "moved": [0, 0, 0], "drawer": 1},
        {"foul": "agreed", "moved": [-1, 1, 0]},
        {"foul": "agreed", "by": 0, "moved": [-2, 2, 0]},
        entry=entry,
    )
    assert [each.drawer for each in read(source).rulings[1]] == [None, 0, 1, None, None]
    assert record_as_json(read(source))["deals"] == source["deals"]


def test_verdicts_fingerprints_and_sheets_have_only_the_tricks_that_count():
    ruled, plain = read(record(REVOKE)), read(record())
    assert verdict(ruled)["totals"] == [-3, 0, 3]
    for each in (verdict, fingerprint, exact_fingerprint, write_sheet):
        assert each(ruled) == each(plain)


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        (record(REVOKE | {"moved": [1, -2, 2]}), Fault.RULING_SUM, "add up to 0, not to 1"),
        (record(REVOKE | {"moved": [6, -7, 1]}), Fault.RULING_RANGE, "Deniz would have had fewer"),
        (record(*[REVOKE] * 6), Fault.RULING_RANGE, "Deniz"),
        (record(*[REVOKE | {"moved": [0, 0, 0]}] * 21), Fault.TOO_MANY_RULINGS, "at most 20"),
        (record(REVOKE, entry={"announcement": "pas"}), Flaw.RULINGS_MISPLACED, "real cards"),
        (record(REVOKE, entry=CLUBS | {"tricks": [0, 5, 6]}), Fault.TRICKS_SUM, "add up to 11"),
        (record("revoke"), Flaw.KEY_MALFORMED, "“rulings” must be a list of objects"),
        (record(REVOKE | {"foul": "Revoke"}), Flaw.KEY_MALFORMED, "“foul” must be “revoke”"),
        (record(REVOKE | {"by": 3}), Flaw.KEY_MALFORMED, "“by” must be 0, 1 or 2"),
        (record(REVOKE | {"by": True}), Flaw.KEY_MALFORMED, "“by”"),
        (record(REVOKE | {"moved": [99999, -99999, 0]}), Flaw.KEY_MALFORMED, "“moved”"),
        (record(REVOKE | {"foul": "kept-back", "drawer": 1}), Flaw.KEY_MALFORMED, "“drawer”"),
        (record({"foul": "revoke", "by": 1}), Flaw.KEY_MISSING, "“moved”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_impossible_rulings_are_refused_with_their_entry(source, code, words):
    error = refusal(json.dumps(source))
    assert (error.code, error.entry) == (code, 1)
    assert words in explain_file(error)


@pytest.mark.parametrize("language", ["tr", "bg", "pl"])
@pytest.mark.parametrize("moved", [[1, -2, 2], [6, -7, 1]])
def test_both_refusals_are_translated(language, moved):
    error = refusal(record(REVOKE | {"moved": moved}))
    english = explain_file(error, with_place=False)
    with translation.override(language):
        assert explain_file(error, with_place=False) != english
