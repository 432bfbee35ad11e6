"""Bulgarian and Polish sheets, and the code pages that their Excel saves them in."""

import io
import json
import re
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.utils import translation

from matches.records import Flaw, Record, read_file, sheet_words, write_sheet
from matches.records.sheet_cells import find_announcement, fold
from matches.records.sheet_columns import Row, headed
from matches.records.sheet_dates import find_date
from matches.records.sheet_games import Topic
from matches.records.sheet_words import Role
from matches.records.sheet_writer import write_sheet_workbook
from matches.rules import Announcement, Contracts, HouseRules, Line
from matches.wording.records import FLAWS
from matches.wording.sheet_questions import HINTS, TEMPLATE_HINTS
from tests.games import NAMES, standings_after
from tests.records.samples import BULGARIAN, POLISH, read, reading, refusal, sheet_of

LINES = standings_after("pas", "spades 9 4 3", "no-trump 1 12 3", "clubs 7 3 6").lines
BULGARIANS, POLES = ("Йордан", "Петя", "Щерю"), ("Łukasz", "Żaneta", "Staś")


@pytest.mark.parametrize(
    ("sheet", "encoding", "names"), [(BULGARIAN, "cp1251", BULGARIANS), (POLISH, "cp1250", POLES)]
)
def test_a_sheet_is_read_in_unicode_and_in_the_code_page_that_is_named(sheet, encoding, names):
    for data in (sheet.encode(encoding), sheet.encode(), sheet.encode("utf-16")):
        (record,) = read_file(data, encoding)
        assert (record.players, record.entries) == (names, LINES)
        assert record.started_at == datetime(2026, 12, 28, 12, tzinfo=UTC)


def english(names, trump="clubs"):
    return sheet_of(f"Caller,Trumps,{','.join(names)}", f"{names[0]},{trump},8,5,3")


@pytest.mark.parametrize(
    ("sheet", "encoding", "name"),
    [
        (BULGARIAN, "cp1251", "Йордан"),
        (POLISH, "cp1250", "Łukasz"),
        ("Gracz,Atu,Łucja,Ola,Ela\nOla,pik,8,5,3", "cp1250", "Łucja"),
        ("Oyuncu,Koz,Ayşe,Ali,Can\nAli,Karo,8,5,3", "cp1254", "Ayşe"),
    ],
    ids=["bg", "pl", "pl in plain letters", "tr"],
)
def test_the_language_of_the_headers_names_the_code_page(sheet, encoding, name):
    assert read(sheet.encode(encoding)).players[0] == name


@pytest.mark.parametrize(
    ("sheet", "encoding", "names"),
    [
        (english(POLES), "cp1250", POLES),
        (english(BULGARIANS), "cp1251", BULGARIANS),
        (english(NAMES), "cp1254", NAMES),
        (english(NAMES), "cp857", NAMES),
        (english(NAMES), "mac_turkish", NAMES),
        (BULGARIAN.replace("№", "N"), "cp866", BULGARIANS),
        (POLISH, "mac_latin2", POLES),
    ],
    ids=lambda value: value if len(value) < 12 and isinstance(value, str) else "",
)
def test_otherwise_it_has_to_be_named_and_is_among_those_offered(sheet, encoding, names):
    error = refusal(sheet.encode(encoding))
    assert (error.code, error.question) == ("code-page", "encoding")
    assert set(error.answers[encoding].split(", ")) == set(names)
    assert read(sheet.encode(encoding), encoding=encoding).players == names


def test_a_code_page_that_garbles_the_suits_is_not_offered():
    data = english(("Ivan", "Petya", "Ana"), "пика").encode("cp1251")
    assert refusal(data).answers == {"cp1251": "Ivan, Petya, Ana"}


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-16-be"])
def test_any_other_encoding_can_be_named(encoding):
    assert read(POLISH.encode(encoding), encoding=encoding).players == POLES


def test_letters_that_were_lost_in_saving_are_named_as_the_cause():
    assert refusal(BULGARIAN.encode("cp1252", "replace")).code == "letters-lost"


def test_referee_asks_for_the_encoding_and_takes_it(tmp_path):
    file, out = tmp_path / "sheet.csv", io.StringIO()
    file.write_bytes(english(POLES).encode("cp1250"))
    with pytest.raises(SystemExit):
        call_command("referee", file, stdout=out)
    call_command("referee", file, "--encoding=cp1250", stdout=out)
    refused, read = map(json.loads, out.getvalue().splitlines())
    assert "--encoding cp1250 (Łukasz, Żaneta, Staś)" in refused["message"]
    assert read["totals"] == [0, 0, 0]
    with pytest.raises(CommandError, match="no text encoding called 'hex'"):
        call_command("referee", file, "--encoding=hex")


@pytest.mark.parametrize(
    ("header", "letters"), [("Gracz,Atu", "P T Ki BA"), ("Играч,Боя", "П С Ку БК")]
)
def test_p_is_spades_and_no_pas_under_these_headers(header, letters):
    rows = [f"{name},{letter},6,5,5" for name, letter in zip("ACBA", letters.split(), strict=True)]
    question = reading(sheet_of(f"{header},A,B,C", *rows)).question
    announced = [line.announcement for line in question.options["other-seats"].entries]
    assert announced == ["spades", "clubs", "hearts", "no-trump"]


@pytest.mark.parametrize("header", ["Gra", "Игра", "Bid"])
def test_a_column_of_numbers_holds_no_announcements_whatever_its_header(header):
    sheet = sheet_of(f"{header},A,B,C", "1,8,5,3", "2,4,8,4")
    assert refusal(sheet).code == "no-announcement-column"


@pytest.mark.parametrize(
    "text",
    [
        *("28.09.2026 г.", "28.9.26г.", "28 септември 2026 г.", "28-ми септ. 2026", "28.IX.2026"),
        *("28 września 2026 r.", "28 wrz 26", "28 IX 2026", "poniedziałek, 28 wrzesień 2026"),
    ],
)
def test_a_date_is_understood(text):
    assert find_date(text).day(None) == date(2026, 9, 28)


@pytest.mark.parametrize(
    ("language", "header"),
    [("bg", "Раздаване;Обявил;Коз;"), ("pl", "Rozdanie;Rozgrywający;Atu;")],
)
def test_downloads_are_in_the_language_and_come_back(language, header):
    lines = tuple(Line(each, None if each == "pas" else (6, 5, 5)) for each in Announcement)
    record = Record(POLES, 1, HouseRules(contracts=Contracts.SIX), lines, kind="sheet")
    assert header in write_sheet(record, language).decode()
    assert read_file(write_sheet(record, language)) == (record,)
    record = replace(record, ended_early=True, bots=("beginner", "club", "expert"))
    assert read_file(write_sheet_workbook(record, language, None)) == (record,)


def test_every_word_is_spelt_as_it_is_looked_up():
    def words(value):
        if isinstance(value, str):
            return value.split()
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return [word for part in parts for word in words(part)]

    lists = [value for name, value in vars(sheet_words).items() if name.isupper()]
    assert {word for word in words(lists) if fold(word) != word} == {"#", "no-trump"}


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_header_that_a_message_asks_for_is_one_that_is_read(language):
    asked = [
        (FLAWS[Flaw.NO_HEADER], [Role.ANNOUNCER, Role.ANNOUNCEMENT]),
        (FLAWS[Flaw.NO_ANNOUNCEMENT_COLUMN], [Role.ANNOUNCEMENT]),
        (HINTS[Topic.FIRST], [Role.ANNOUNCER]),
    ]
    with translation.override(language):
        for message, roles in asked:
            header = Row(1, re.findall("[“„](.+?)[”“]", str(message)))
            assert all(headed(header, role) for role in roles), header
        calls = str(TEMPLATE_HINTS[2]).partition(":")[2].split(",")
    assert len(set(map(find_announcement, calls)) - {None}) == len(calls) == 6
