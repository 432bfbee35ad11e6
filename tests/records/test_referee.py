import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from matches.management import lines
from tests.records.samples import SHEET, as_bytes, source, with_cards

MANAGE = Path(__file__).parents[2] / "manage.py"
GOOD = as_bytes(source({"announcement": "spades", "tricks": [9, 4, 3]}))


def referee(*args, stdin=b""):
    """The exit status and the verdicts."""
    output, status = io.StringIO(), 0
    try:
        call_command("referee", *args, stdin=io.BytesIO(stdin), stdout=output)
    except SystemExit as stop:
        status = stop.code
    return status, [json.loads(line) for line in output.getvalue().splitlines()]


def referee_file(folder, content):
    (folder / "match").write_bytes(as_bytes(content))
    return referee(str(folder / "match"))


def test_each_line_gets_a_verdict_and_blank_lines_get_none():
    status, verdicts = referee(stdin=b"\xef\xbb\xbf" + GOOD + b"\r\n \r\n\n" + GOOD)
    assert (status, [each["totals"] for each in verdicts]) == (0, [[1, -1, 0]] * 2)


def test_an_invalid_line_sets_the_exit_status_and_the_next_is_still_read():
    status, verdicts = referee(stdin=b"\n".join([b"junk", b'"\xfe"', b"null", GOOD]))
    assert status == 1
    assert [each.get("error") for each in verdicts] == [
        "not-json",
        "not-utf-8",
        "not-a-record",
        None,
    ]


def test_an_overlong_line_gets_one_verdict(monkeypatch):
    monkeypatch.setattr(lines, "MAX_FILE_BYTES", 200)
    _, verdicts = referee(stdin=b"x" * 1000 + b"\n" + GOOD)
    assert [each["valid"] for each in verdicts] == [False, True]


def test_a_sheet_is_checked_and_refused_by_its_row(tmp_path):
    status, (verdict,) = referee_file(tmp_path, SHEET)
    assert (status, verdict["totals"]) == (0, [1, 3, -4])
    status, (verdict,) = referee_file(tmp_path, SHEET.replace("9,4", "9,5"))
    assert (status, verdict["row"], list(verdict)) == (1, 3, ["valid", "row", "error", "message"])


def test_an_ambiguous_sheet_is_refused_with_the_options_that_settle_it(tmp_path):
    sheet = "caller,trumps,Ada,Ben,Cem\nAda,clubs,2,-2,0\nBen,clubs,1,-2,1\n"
    status, (verdict,) = referee_file(tmp_path, sheet)
    assert (status, verdict["question"]) == (1, "numbers")
    assert "--numbers running (Ada 1, Ben -2, Cem 1)" in verdict["message"]
    answered = [referee(tmp_path / "match", "--numbers", each) for each in verdict["answers"]]
    assert [each["totals"] for _status, (each,) in answered] == [[3, -4, 1], [1, -2, 1]]


def test_a_notebook_gets_a_verdict_for_each_match(tmp_path):
    notebook = {"format": "batak-notebook/1", "matches": [source(), json.loads(GOOD)]}
    _, verdicts = referee_file(tmp_path, notebook)
    assert [each["deals_played"] for each in verdicts] == [0, 1]


def test_a_missing_file_gets_one_clear_line(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        referee(str(tmp_path / "missing.csv"))


def test_it_answers_line_by_line_in_utf8_whatever_the_locale_and_makes_no_database(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    own_site = {"BATAK_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "batak_site.settings"}
    revoke = source(with_cards("announce clubs", "start", "play HA", "play HK", "play S2"))
    with subprocess.Popen(
        [sys.executable, MANAGE, "referee"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | ascii_only | own_site | {"PYTHONUNBUFFERED": ""},
    ) as process:
        process.stdin.write(json.dumps(revoke, ensure_ascii=False).encode() + b"\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline()) == {
            "valid": False,
            "entry": 0,
            "move": 4,
            "error": "must-follow-suit",
            "message": "Işıl holds hearts and must follow suit.",
        }
    assert process.returncode == 1
    assert not list(tmp_path.glob("*.sqlite3"))
