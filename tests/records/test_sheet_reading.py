import pytest

from matches.rules import Announcement, Line, Passes
from tests.games import NAMES
from tests.records.samples import SHEET, SHEET_LINES, read, refusal

HEADER = SHEET.splitlines(keepends=True)[0]
TURKISH = """\
TUR;ANONSÇU;ANONS;Ayşe;Mehmet;Işıl
1;AYŞE;PAS;-;–;0
1;ayşe;MAÇA;+1;−1;0
2;MEHMET;Kozsuz;–2;4,0;(2)
3;IŞIL;yürek;+ 2;-;-2.00
"""


def each_row(change):
    return "".join(f"{change(row)}\n" for row in SHEET.splitlines())


SAME_SHEET = {
    "plain": SHEET,
    "Turkish, with scores": TURKISH,
    "semicolons": SHEET.replace(",", ";"),
    "tabs": SHEET.replace(",", "\t"),
    "CRLF": SHEET.replace("\n", "\r\n"),
    "CR": SHEET.replace("\n", "\r"),
    "no last line end": SHEET.strip(),
    "a sep= line": "sep=;\n" + SHEET.replace(",", ";"),
    "a title": "Cuma; kupa, maça\n\n,,,\n" + SHEET,
    "a title in brackets": "[Cuma]\n" + SHEET,
    "a footer": SHEET + "\nKazanan: Mehmet",
    "empty rows": SHEET.replace("\n", "\n,,,,,\n\n"),
    "stray spaces": SHEET.replace(",", " ,\xa0 "),
    "quoted cells": each_row(lambda row: ", ".join(f'"{cell}"' for cell in row.split(","))),
    "no deal column": each_row(lambda row: row.partition(",")[2]),
    "an empty first column": each_row(lambda row: f",{row}"),
    "notes": each_row(lambda row: f'{row},"çay, 2 şeker\nve simit",7'),
    "short rows": SHEET.replace("pas,,,", "pas"),
    "merged cells after a pas": SHEET.replace("1,Ayşe,spades", ",,spades"),
    "a pas counted as a deal": SHEET.replace("3,Işıl", "4,Işıl").replace("2,Meh", "3,Meh"),
    "names without accents": SHEET.replace(",Işıl,", ",isil,"),
    "a repeated header": SHEET.replace("3,Işıl", f"{HEADER}3,Işıl"),
    "coming deals": SHEET + "4,Ayşe,,,,\n5,Mehmet,-,-,-,-\n6,Işıl",
    "totals of scores": SHEET + "TOPLAM,,,+1,+3,-4\n",
    "totals of tricks": SHEET + ",,Total,17,19,12\n",
    "totals under another label": SHEET + "Son durum,,,1,3,-4\n,,,17,19,12\n",
    "Turkish Excel": TURKISH.replace("−", "-").encode("cp1254"),
    "MS-DOS's end of file": SHEET + "\x1a",
    **{name: f"\ufeff{SHEET}".encode(name) for name in ("utf-8", "utf-16-le", "utf-16-be")},
}


@pytest.mark.parametrize("form", SAME_SHEET)
def test_a_sheet_is_read_however_it_was_saved(form):
    record = read(SAME_SHEET[form])
    assert (record.players, record.first_announcer, record.entries) == (NAMES, 0, SHEET_LINES)


@pytest.mark.parametrize(
    ("announcement", "cells"),
    [
        ("clubs", ["Sinek", "SİNEK", "SINEK", "♣"]),
        ("diamonds", ["karo", "DIAMONDS", "♦\ufe0f"]),
        ("hearts", ["Kupa", "YÜREK", "♥ kupa"]),
        ("spades", ["Maça", "maca", "Mac\u0327a", "♠"]),
        ("no-trump", ["kozsuz", "kozsus", "No Trump", "no_trump"]),
        ("pas", ["Pas", "pass"]),
    ],
)
def test_announcements_are_understood_as_people_write_them(announcement, cells):
    for cell in cells:
        assert read(f"{HEADER}1,Ayşe,{cell},,,\n").entries == (Line(Announcement(announcement)),)


def test_the_first_row_names_the_first_announcer_and_so_the_targets():
    record = read(f"{HEADER}1,Işıl,clubs,0,0,0\n")
    assert (record.first_announcer, record.entries[0].tricks) == (2, (5, 3, 8))


def test_a_last_row_without_numbers_is_an_unfinished_deal():
    assert read(SHEET + "4,Ayşe,clubs").position.standings.contract is Announcement.CLUBS


def test_passes_are_unlimited_only_where_one_player_passes_twice():
    assert read(SHEET + "4,Ayşe,pas,,,\n").rules.passes is Passes.UNLIMITED
    assert read(SHEET.replace("2,Meh", "2,Mehmet,pas\n2,Meh")).rules.passes is Passes.ONCE


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("4,Ayşe,clubs,8,5,4", "row-sum"),
        ("4,Ayşe,clubs,18,-5,3", "tricks-range"),
        ("4,Ayşe,clubs,+4,0,-4", "score-range"),
        ("4,Ayşe,clubs,8,5,", "number-missing"),
        ("4,Ayşe,clubs,8.5,4.5,3", "not-a-number"),
        ("4,Ayşe,clubs,sekiz,beş,üç", "not-a-number"),
        ("4,Ayşe,pas,8,5,3", "pas-with-tricks"),
        ("4,Ayşe,spades,8,5,3", "announcement-repeated"),
        ("4,Ayşe,♥ maça,8,5,3", "unknown-announcement"),
        ("4,Ayşe,,1,3,-4", "no-announcement"),
        ("4,Mehmet,clubs,8,5,3", "wrong-announcer"),
        ("4,Ali,clubs,8,5,3", "unknown-player"),
        ("7,Ayşe,clubs,8,5,3", "wrong-deal-number"),
        ("Toplam,,,2,2,-4", "totals-differ"),
        ('4,Ayşe,clubs,8,5,3,"çay\n5,Mehmet,clubs,3,8,5', "row-unreadable"),
    ],
)
def test_a_faulty_row_is_refused_with_its_number_and_cause(row, code):
    error = refusal(f"{SHEET}{row}\n")
    assert (error.code, error.row) == (code, 6)


@pytest.mark.parametrize(
    ("sheet", "code", "row"),
    [
        ("a,b,c\n1,2,3\n", "no-header", None),
        (SHEET.replace(",Işıl\n", "\n"), "no-header", 1),
        (SHEET.replace(",Işıl\n", ",AYŞE\n"), "name-repeated", 1),
        (HEADER, "no-announcer", 2),
        (HEADER + "1,,clubs,8,5,3\n", "no-announcer", 2),
        (SHEET.replace("9,4,3", ",,"), "deal-unfinished", 4),
    ],
)
def test_a_sheet_without_its_frame_is_refused(sheet, code, row):
    error = refusal(sheet)
    assert (error.code, error.row) == (code, row)


def test_rows_are_counted_as_the_spreadsheet_shows_them():
    sheet = 'sep=,\n"A title\nof two lines"\n\n' + SHEET.replace("7,3,6", "7,3,7")
    assert refusal(sheet).row == 7
