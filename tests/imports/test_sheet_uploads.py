"""What the preview asks about a score sheet, and what comes of the answers."""

from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from matches.core.web.time_zone import ZONE_COOKIE
from matches.imports.pipeline import clear_old_imports
from matches.models import ImportItem, Match
from matches.records.files import open_file
from matches.records.workbook import write_workbook
from tests.games import NAMES
from tests.notebook.helpers import (
    answer,
    confirm,
    matches_of,
    preview,
    send,
    upload,
    url,
    when_done,
)
from tests.records.samples import SHEET, sheet_of
from tests.records.test_workbooks import FILES

HEADER = SHEET.splitlines()[0]
DEALS = ["1,Ayşe,diamonds,10,3,3", "2,Mehmet,clubs,2,8,6", "3,Işıl,clubs,5,3,8"]
RUNNING = sheet_of(HEADER, "1,Ayşe,diamonds,2,-2,0", "2,Mehmet,clubs,1,-2,1").encode()


def seats(match, field):
    return [getattr(seat, field) for seat in match.seats.all()]


def test_nothing_is_saved_until_the_question_is_answered_and_the_answer_can_change(client):
    page = preview(client, RUNNING)
    shown = [[total for _name, total in o.totals_by_name] for o in page.context["question"].options]
    assert shown == [[3, -4, 1], [1, -2, 1]]
    assert "What are the numbers?" in confirm(client, page).text

    clear_old_imports()
    assert "Read as: Each deal’s own scores" in answer(client, page, "numbers", "each-deal").text
    confirm(client, answer(client, page, "numbers", "running"))
    (match,) = matches_of(client)
    assert seats(match, "total") == [1, -2, 1]
    clear_old_imports()
    assert not ImportItem.objects.filter(kind="input").exists()


def test_columns_are_pointed_at_until_they_make_sense(client):
    page = preview(client, sheet_of("Nr,Wer,Farbe,Ayşe,Mehmet,Işıl", *DEALS).encode())
    guessed = {field.name: field.value() for field in page.context["columns"]}
    assert "three or more" in answer(client, page, "columns", **guessed | {"column_F": ""}).text
    swapped = guessed | {"column_B": "announcement", "column_C": "announcer"}
    assert "Row 2: “diamonds” is not one of" in answer(client, page, "columns", **swapped).text

    confirm(client, answer(client, page, "columns", **guessed))
    assert seats(matches_of(client)[0], "total") == [1, -2, 1]


def test_a_sheet_is_running_today_and_among_people_unless_the_preview_is_told(client):
    upload(client, SHEET.encode())
    client.cookies[ZONE_COOKIE] = "Pacific/Auckland"
    told = {"day": "2019-01-03", "ending": "ended", "player_1": "expert"}
    upload(client, sheet_of(HEADER, *DEALS).encode(), **told)

    old, new = matches_of(client)
    assert (new.status, seats(new, "bot_level")) == ("running", ["", "", ""])
    assert timezone.now() - new.started_at < timedelta(minutes=5)
    assert (old.status, seats(old, "bot_level")) == ("ended-early", ["", "expert", ""])
    assert (old.started_at, seats(old, "place")) == (
        datetime(2019, 1, 2, 23, tzinfo=UTC),
        [1, 3, 1],
    )


def test_a_day_to_come_is_refused_and_the_other_answers_stay(client):
    page = confirm(client, preview(client, SHEET.encode()), day="2999-01-01", ending="ended")
    assert (page.status_code, Match.objects.count()) == (422, 0)
    assert "That day has not come yet." in page.text
    assert page.context["details"]["ending"].value() == "ended"
    confirm(client, page, day="2020-01-01")
    assert Match.objects.count() == 1


def test_a_downloaded_workbook_comes_back_with_every_question_answered(client):
    sheet = SHEET.replace("Işıl", "007").replace("Mehmet", "Bot Efe").encode()
    assert preview(client, sheet).context["details"]["player_1"].value() == "club"
    upload(client, sheet, day="2019-04-03", ending="ended", player_1="expert")
    (match,) = matches_of(client)
    file = client.get(url("workbook", match)).content
    assert "Already in the notebook" in preview(client, file).text

    client.cookies.clear()
    upload(client, file)
    (copy,) = matches_of(client)
    assert (copy.started_at, copy.status) == (match.started_at, "ended-early")
    assert seats(copy, "name") == ["Ayşe", "Bot Efe", "007"]
    assert seats(copy, "bot_level") == ["", "expert", ""]


def test_years_in_a_small_workbook_go_to_a_worker_and_a_faulty_match_is_named(client):
    def tab(day, rows):
        return [["Date", *HEADER.split(",")], *([day, *row.split(",")] for row in rows)]

    filler = [["x" * 100]] * 400
    file = write_workbook(
        {
            "2019": tab(date(2019, 4, 3), DEALS),
            "2020": tab(None, [DEALS[0], "2,Mehmet,hearts,3,8,5"]),
            "2021": tab(None, ["1,Ayşe,clubs,9,9,9"]),
            "Notes": filler,
        }
    )
    sent = send(client, file)
    assert 'id="job"' in sent.text
    page = when_done(client, sent)
    for words in ("Tab “2021”, row 2: These numbers add up to 27", "these tabs: Notes"):
        assert words in page.text
    when_done(client, confirm(client, page, day="2020-05-06"))
    assert [(each.started_at.date(), each.status) for each in matches_of(client)] == [
        (date(2019, 4, 3), "ended-early"),
        (date(2020, 5, 6), "ended-early"),
    ]


@pytest.mark.parametrize("padding", [0, 40_000], ids=["small", "for a worker"])
def test_a_file_that_is_not_utf8_shows_its_names_as_each_code_page_spells_them(client, padding):
    sheet = RUNNING.decode().replace("Ayşe", "Łucja").replace("Işıl", "Staś")
    page = preview(client, sheet.encode("cp1250") + b" " * padding)
    assert {each.answer: each.title for each in page.context["question"].usual_options} == {
        "cp1254": "£ucja, Staœ, Mehmet",
        "cp1251": "Јucja, Staњ, Mehmet",
        "cp1250": "Łucja, Staś, Mehmet",
    }
    assert "How are the names spelt?" in confirm(client, page).text

    page = answer(client, answer(client, page, "encoding", "cp1254"), "numbers", "running")
    assert "Read as: £ucja" in page.text
    page = answer(client, answer(client, page, "encoding", "cp1250"), "numbers", "running")
    when_done(client, confirm(client, page))
    assert seats(matches_of(client)[0], "name") == ["Łucja", "Mehmet", "Staś"]


def test_a_right_sheet_of_running_totals_is_not_called_faulty(client):
    page = preview(client, RUNNING + b"Total,,,1,-2,1\n")
    assert "only as running totals" in page.text
    assert "fix the file" not in page.text


def test_hidden_tabs_are_named(client):
    page = preview(client, (FILES / "hidden-tab.ods").read_bytes())
    assert "These tabs are hidden, and were left out: Draft" in page.text


@pytest.mark.parametrize("size", [100, 100_000])
def test_a_photo_is_offered_the_paper_form(client, size):
    page = send(client, b"\xff\xd8\xff\xe0".ljust(size, b"\xfe"), "IMG_1.jpg")
    assert "a photo or a PDF" in page.text
    assert reverse("sheet:from-paper") in page.text


def test_the_three_names_lead_straight_to_the_paper_form(client):
    form = client.get(reverse("sheet:from-paper")).context["form"]
    fields = {each.name: each.value() for each in form if each.value() not in (None, False)}
    names = {each.name: name for each, name in zip(form.name_fields, NAMES, strict=True)}
    reply = client.post(reverse("sheet:from-paper"), fields | names | {"request_id": uuid4()})
    assert reply.url == reverse("sheet:paper", args=[Match.objects.get().pk])


@pytest.mark.parametrize(("language", "first"), [("en", "Date"), ("bg", "Дата"), ("pl", "Data")])
def test_the_empty_template_is_a_sheet_that_waits_for_its_first_deal(client, language, first):
    file = client.get(url("template"), headers={"Accept-Language": language}).content
    assert open_file(file).tabs[0].rows[0].cells[0] == first
    assert send(client, file).context["form"].has_error("file", "no-announcer")
