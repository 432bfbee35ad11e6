"""Downloads, and uploads of matches that the notebook does not have."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from matches.core.people import known_names
from matches.core.web.time_zone import ZONE_COOKIE
from matches.models import Match, Notebook
from matches.records import Record, Remark, read_file, write_notebook, write_record
from matches.rules import Announcement, HouseRules, Line
from matches.rules.cards import format_cards
from tests.core.helpers import make_sheet, notebook_of
from tests.games import NAMES, standings_after

from .helpers import (
    NO_PAS,
    confirm,
    lines_ending_at,
    make_table,
    matches_of,
    played_entries,
    preview,
    upload,
    url,
)

STARTED = datetime(2026, 3, 1, 22, 30, tzinfo=UTC)
SHEET = Record(
    ("=1+1", "Mehmet", "Işıl"),
    0,
    HouseRules(must_trump=True),
    standings_after("pas", *lines_ending_at(2, -1, -1, deals=3), "hearts").lines,
    (Remark(added=True), Remark("Çay molası", was=Line(Announcement.SPADES, (8, 5, 3)))),
    id="from-elsewhere",
    started_at=STARTED,
    kind="sheet",
    ended_early=True,
    by_lot=True,
)
TABLE = Record(
    NAMES,
    rules=NO_PAS,
    entries=played_entries(15),
    id="a-table",
    started_at=STARTED + timedelta(days=1),
    kind="table",
    taken_back=True,
    bots=(None, "club", "expert"),
)
CSV = "Tur;Anonsçu;Anons;Ayşe;Mehmet;Işıl\n1;Ayşe;Maça;+3;-1;-2\n2;Mehmet;Kupa;;;\n"


def test_everything_in_a_notebook_survives_a_round_trip(client):
    upload(client, write_notebook([SHEET, TABLE]))
    assert client.get(url("download")).getvalue() == write_notebook([SHEET, TABLE])
    sheet, table = matches_of(client)
    assert read_file(client.get(url("record", sheet)).content) == (SHEET,)
    assert list(sheet.seats.values_list("total", "place")) == [(2, 1), (-1, 2), (-1, 2)]
    assert set(known_names(notebook_of(client))) == {*SHEET.players, "Ayşe"}
    assert client.get(table.get_absolute_url()).status_code == 200


def test_an_uploaded_match_has_the_rows_of_one_that_was_typed_in(client, other):
    def rows(match):
        columns = ("deals__position", "deals__trump", "deals__seats__seat", "deals__seats__target")
        draws = ("deals__draws__by", "deals__draws__source", "deals__draws__cards")
        return set(Match.objects.filter(pk=match.pk).values_list(*columns, *draws))

    typed = make_sheet(client, "spades 11 3 2", "pas", "no-trump 1 12 3", "hearts")
    upload(other, client.get(url("record", typed)).content)
    assert rows(matches_of(other)[0]) == rows(typed)


def test_a_table_that_was_ended_early_comes_back_as_one(client):
    ended = replace(TABLE, entries=TABLE.entries[:3], ended_early=True)
    upload(client, write_record(ended))
    assert read_file(client.get(url("download")).getvalue()) == (ended,)
    assert client.get(Match.objects.get().get_absolute_url(), follow=True).status_code == 200


def test_a_csv_is_named_by_the_readers_date_and_brings_a_formula_back_as_a_name(client, other):
    upload(client, write_record(SHEET))
    client.cookies[ZONE_COOKIE] = "Europe/Istanbul"
    response = client.get(url("sheet", Match.objects.get()))
    assert 'filename="batak-2026-03-02-11-mehmet-isil.csv"' in response["Content-Disposition"]
    assert b";'=1+1;" in response.content
    upload(other, response.content)
    assert matches_of(other)[0].names == SHEET.players


@pytest.mark.parametrize("moves", [0, 1, 30])
def test_no_download_or_page_holds_a_running_deal(client, moves):
    finished, running = played_entries(1, then_moves=moves)
    match = make_table(client, [finished, running])
    for address in (url("record", match), url("download")):
        assert read_file(client.get(address).getvalue())[0].entries == (finished,)
    assert format_cards(running.dealt.kupon) not in client.get(url("summary", match)).text


def test_a_records_id_gives_no_access_to_the_match(client, other):
    match = make_sheet(client, "spades 9 4 3")
    upload(other, client.get(url("record", match)).content)
    assert matches_of(other) not in ([], [match])
    assert other.get(url("summary", match)).status_code == 404


def test_the_preview_shows_the_totals_and_saves_nothing(client):
    page = preview(client, CSV.encode(), "yazboz.csv").text
    assert all(text in page for text in ("yazboz.csv", "Işıl", "+3", "−2", "1 deal played"))
    assert not Match.objects.exists()


def test_an_unfinished_sheet_can_be_continued(client):
    assert 'id="resume"' in upload(client, CSV.encode()).text
    match = Match.objects.get()
    assert match.load_standings().contract is Announcement.HEARTS
    assert (match.status, match.accesses.get().role) == ("running", "keep")
    assert client.get(match.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(("moves", "announced"), [(0, []), (30, [False])])
def test_an_unfinished_match_with_cards_opens_as_a_sheet(client, moves, announced):
    entries = played_entries(2, then_moves=moves)
    previewed = preview(client, write_record(Record(NAMES, 0, NO_PAS, entries, kind="table")))
    assert "It opens as a score sheet" in previewed.text
    assert "only its call is kept" in previewed.text
    confirm(client, previewed)
    match = Match.objects.get()
    assert match.kind == "sheet"
    assert [bool(deal.cards) for deal in match.deals.all()] == [True, True, *announced]
    assert client.get(match.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "empty"),
        (write_notebook([SHEET, SHEET])[:-40], "cut off"),
        (write_notebook([SHEET]).replace(b"[10, 4, 2]", b"[9, 4, 2]"), "Match 1, entry 2"),
        (CSV.replace("+3", "+4").encode(), "Row 2"),
    ],
    ids=["empty", "cut off", "bad entry", "bad row"],
)
def test_a_bad_file_changes_nothing_and_says_where_and_why(client, content, said):
    response = preview(client, content)
    assert response.status_code == 422
    assert said in response.context["form"].errors["file"][0]
    assert not Notebook.objects.exists()


def test_a_preview_is_its_notebooks_alone_and_can_be_cancelled(client, other):
    previewed = preview(client, CSV.encode())
    notebook_of(other)
    assert "That preview is closed" in confirm(other, previewed).text
    confirm(client, previewed, cancel="")
    assert "That preview is closed" in confirm(client, previewed).text
    assert not Match.objects.exists()
