"""Reading .xlsx, .xls and .ods, and writing .xlsx.

In workbooks/, LibreOffice saved error.* and hidden-tab.*, and xlwt and odfpy wrote the others.
"""

import io
import json
import zipfile
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command
from django.utils import translation
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from matches.records import Record, limits
from matches.records.sheet_writer import write_sheet_workbook, write_template
from matches.records.workbook import write_workbook
from matches.rules import Game, HouseRules
from matches.rules.names import clean_names
from matches.wording.records import explain_file
from matches.wording.sheet_questions import TEMPLATE_HINTS
from tests.games import NAMES
from tests.marks import slow
from tests.records.samples import SHEET, SHEET_LINES, random_sheet, read, reading, refusal
from tests.records.test_sheet_writing import AWKWARD_NAMES

FILES = Path(__file__).with_name("workbooks")
ROWS = [row.split(",") for row in SHEET.splitlines()]
DAY, NOON = date(2019, 4, 3), datetime(2019, 4, 3, 12, tzinfo=UTC)


def cells_of(data):
    return CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0).to_python()


def test_each_value_keeps_its_type():
    row = ["007", "=1+1", "{=A1}", "https://example.org", "+5", 7, None, -1.5, date(2019, 3, 4)]
    cells = cells_of(write_workbook({"One": [row, row]}))
    assert cells == [["" if value is None else value for value in row]] * 2


def test_tabs_get_names_that_excel_allows():
    names = ["a/b", "A:B", "'", "x" * 40, "x" * 41]
    file = io.BytesIO(write_workbook(dict.fromkeys(names, ())))
    assert CalamineWorkbook.from_filelike(file).sheet_names == [
        "a b",
        "A B (2)",
        "Batak",
        "x" * 31,
        "x" * 27 + " (2)",
    ]


@pytest.mark.parametrize("name", ["friday.xls", "friday.ods"])
def test_the_other_formats_are_read_with_their_date_cells(name):
    record = read((FILES / name).read_bytes())
    assert (record.players, record.entries, record.started_at) == (NAMES, SHEET_LINES, NOON)


def test_each_tab_is_read_and_dated_by_its_name_and_summaries_are_passed_over():
    by_trump = [["Trump", *NAMES], ["spades", 1, -1, 0]]
    tabs = {"3.4.2019": ROWS, "By trump": by_trump, "Notes": [["tea"]], "Later": ROWS[:3]}
    found = reading(write_workbook(tabs))
    assert [(len(each.entries), each.started_at) for each in found.records] == [
        (4, NOON),
        (2, None),
    ]
    assert found.tabs_without_deals == ["By trump", "Notes"]


def test_a_fault_names_its_tab_and_its_row():
    error = refusal(write_workbook({"Spring": ROWS, "June": [[], [], *ROWS[:2], [1, "Can", "♠"]]}))
    with translation.override("en"):
        assert explain_file(error).startswith("Tab “June”, row 5: “Can” is not")


@pytest.mark.parametrize("name", ["error.xlsx", "error.xls", "error.ods"])
def test_an_error_cell_is_named_though_a_zero_would_add_up(name):
    with translation.override("en"):
        message = explain_file(refusal((FILES / name).read_bytes()))
    assert message.startswith("Tab “Friday”, row 5: Cell F5 shows the error #DIV/0!.")


def with_formulas(results, rows=ROWS):
    """`results` are by cell. XlsxWriter saves an empty one as none."""
    file = io.BytesIO()
    with Workbook(file) as book:
        tab = book.add_worksheet()
        for index, row in enumerate(rows):
            tab.write_row(index, 0, row)
        for cell, result in results.items():
            tab.write_formula(cell, "=Z99", value=result)
    return file.getvalue()


@pytest.mark.parametrize(
    ("results", "rows", "code", "cell"),
    [
        (dict.fromkeys(["D5", "E5", "F5"], ""), ROWS, "formula-unsaved", "D5"),
        ({f"{column}5": "#REF!" for column in "ABCDEF"}, ROWS, "cell-error", "A5"),
        ({"E1": "#REF!"}, ROWS, "cell-error", "E1"),
        slow({"C1": "#NAME?"}, ROWS[:1], "cell-error", "C1"),
        slow({"G3": "#VALUE!"}, [[*ROWS[0], "date"], *ROWS[1:]], "cell-error", "G3"),
        slow({"D6": "", "E6": "", "F6": ""}, [*ROWS, ["Total"]], "formula-unsaved", "D6"),
    ],
    ids=["numbers", "whole row", "name", "header", "date", "totals"],
)
def test_a_cell_without_a_value_is_named_wherever_the_match_needs_it(results, rows, code, cell):
    error = refusal(with_formulas(results, rows))
    assert (error.code, error.details["cell"], error.row) == (code, cell, int(cell[1]))


def test_saved_results_count_and_errors_beside_the_match_do_not():
    results = {"D3": 9, "H3": "#N/A", "H4": "", "D6": "#DIV/0!", "E6": "#DIV/0!"}
    assert read(with_formulas(results, [*ROWS, ["Average"]])).entries == SHEET_LINES


@pytest.mark.parametrize("name", ["hidden-tab.xlsx", slow("hidden-tab.xls"), "hidden-tab.ods"])
def test_a_hidden_tab_is_left_out_and_referee_says_so(name):
    out, err = io.StringIO(), io.StringIO()
    call_command("referee", FILES / name, stdout=out, stderr=err)
    assert json.loads(out.getvalue())["totals"] == [1, 3, -4]
    assert err.getvalue() == "Hidden tabs were left out: Draft\n"


def test_hidden_tabs_are_named_where_no_other_has_deals():
    file = io.BytesIO()
    with Workbook(file) as book:
        book.add_worksheet("Cover").write(0, 0, "Our club")
        book.add_worksheet("Deals").hide()
    error = refusal(file.getvalue())
    assert (error.code, error.details["text"]) == ("tabs-hidden", "Deals")


def with_a_cell_at(row, column):
    file = io.BytesIO()
    with Workbook(file) as book:
        tab = book.add_worksheet()
        tab.write(0, 0, "near")
        tab.write(row, column, "far")
    return file.getvalue()


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: with_a_cell_at(1_048_575, 16_383), "workbook-too-large"),
        slow(lambda: with_a_cell_at(1_048_575, 90), "workbook-too-large"),
        (lambda: with_a_cell_at(limits.MAX_CELLS // 10, 9), "workbook-too-large"),
        slow((FILES / "repeated.ods").read_bytes, "workbook-too-large"),
        (lambda: write_workbook({"Cut": ROWS})[:-99], "workbook"),
        (lambda: zipped("Index/Document.iwa", "Numbers"), "workbook"),
        (lambda: write_workbook({"Empty": []}), "empty-file"),
    ],
)
def test_a_workbook_is_refused_for_what_it_is(make, code):
    assert refusal(make()).code == code


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    file = write_workbook({"Batak": ROWS})
    assert (len(file) < 10_000, refusal(file).code) == (True, "workbook-too-large")


@pytest.mark.parametrize("names", [*AWKWARD_NAMES, ("007", "Tarih", "Botlar")], ids=str)
def test_a_match_comes_back_with_its_names_date_ending_and_bots(names):
    record = Record(
        clean_names(names),
        rules=HouseRules(must_trump=True),
        entries=SHEET_LINES,
        kind="sheet",
        started_at=NOON,
        ended_early=True,
        bots=(None, "expert", "club"),
    )
    file = write_sheet_workbook(record, "tr", DAY)
    assert [read(file)] == reading(file).records == [record]


def test_a_whole_match_of_another_game_comes_back():
    record = replace(random_sheet(Random(1), Game.UCBESSEKIZ.rules), started_at=NOON)
    assert read(write_sheet_workbook(record, "en", DAY)) == record


@pytest.mark.parametrize("language", ["en", "tr"])
def test_the_template_is_read_once_it_is_filled_in(language):
    rows = cells_of(write_template(language, list(map(str, TEMPLATE_HINTS))))
    for row, typed in zip(rows, ROWS, strict=False):
        row[2:7] = [*row[2:4], *NAMES] if row is rows[0] else typed[1:]
    assert read(write_workbook({"Batak": rows})).entries == SHEET_LINES
