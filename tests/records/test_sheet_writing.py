import csv
from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from matches.records import Record, exact_fingerprint, fingerprint, write_sheet
from matches.rules import HouseRules, Passes, RuleError
from matches.rules.names import clean_names
from tests.games import NAMES, standings_after
from tests.records.samples import SHEET_LINES, random_record, read, source, with_cards

RECORD = Record(NAMES, entries=SHEET_LINES, kind="sheet")
AWKWARD_NAMES = [
    ("=1+1", "'x", "Toplam"),
    ("'=1+1", "=1+1", "''@a"),
    ("5", "-", "+90"),
    ("a;b", 'Ali "Usta"', "x,y\tz"),
    ("Anons", "Anonsçu", "pas"),
    ("Isil", "Işıl", "İşil"),
    ("🙂", "?", "sep=;"),
]


def test_the_export_is_what_turkish_excel_expects():
    assert write_sheet(RECORD, "tr").decode() == (
        "\ufeffTur;Anonsçu;Anons;Ayşe;Mehmet;Işıl\r\n"
        "1;Ayşe;Pas;;;\r\n"
        "1;Ayşe;Maça;9;4;3\r\n"
        "2;Mehmet;Kozsuz;1;12;3\r\n"
        "3;Işıl;Kupa;7;3;6\r\n"
    )


def test_an_english_reader_gets_english_words():
    header, _, deal, *_ = write_sheet(RECORD, "en").decode("utf-8-sig").splitlines()
    assert (header, deal) == ("deal;announcer;announcement;Ayşe;Mehmet;Işıl", "1;Ayşe;spades;9;4;3")


@pytest.mark.parametrize("language", ["tr", "en"])
@pytest.mark.parametrize("names", AWKWARD_NAMES, ids=str)
def test_awkward_names_stay_text_and_come_back_unchanged(names, language):
    record = replace(RECORD, players=clean_names(names))
    data = write_sheet(record, language)
    rows = csv.reader(data.decode().splitlines(), delimiter=";")
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert read(data) == record


NAME = st.text("'\"=＝-–@;,|. Iıİiş5ß♠\u0307\u200b\ufeff🙂", min_size=1, max_size=5)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.tuples(NAME, NAME, NAME), st.integers(0, 2))
def test_any_allowed_names_come_back_unchanged(names, first):
    try:
        players = clean_names(names)
    except RuleError:
        assume(False)
    record = replace(RECORD, players=players, first_announcer=first)
    assert read(write_sheet(record)) == record


@pytest.mark.parametrize("first", range(3))
def test_a_match_without_deals_keeps_its_first_announcer(first):
    record = Record(("Toplam", "-", "5"), first, kind="sheet")
    assert read(write_sheet(record)) == record


def test_repeated_passes_and_an_unfinished_deal_come_back():
    standings = standings_after("pas", "pas", "clubs 8 5 3", "hearts", passes="unlimited")
    record = replace(RECORD, rules=standings.rules, entries=standings.lines)
    assert read(write_sheet(record)) == record


def test_the_sheet_of_a_match_with_cards_is_recognised_as_that_match():
    record = random_record(Random(3), HouseRules(Passes.UNLIMITED, must_trump=True))
    assert fingerprint(read(write_sheet(record, "tr"))) == fingerprint(record)


def test_names_seating_and_tricks_each_change_the_fingerprint():
    records = [
        RECORD,
        replace(RECORD, players=NAMES[::-1]),
        replace(RECORD, first_announcer=1),
        replace(RECORD, entries=SHEET_LINES[:-1]),
    ]
    assert len(set(map(fingerprint, records))) == len(records)


def test_only_the_exact_fingerprint_tells_equal_sheets_apart_by_their_moves():
    one = read(source(with_cards("announce clubs")))
    other = read(source(with_cards("announce clubs", "start")))
    assert fingerprint(one) == fingerprint(other)
    assert exact_fingerprint(one) != exact_fingerprint(other)


def test_fingerprints_stay_the_same_from_version_to_version():
    assert fingerprint(RECORD).startswith("6fae921d57aa3566")
    assert exact_fingerprint(RECORD).startswith("eea29f22aec36b44")
