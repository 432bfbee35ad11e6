"""The notebook on a phone."""

from dataclasses import replace
from datetime import UTC, datetime
from threading import Semaphore

import pytest
from playwright.sync_api import expect

from matches.imports import pipeline
from matches.imports.pipeline import FEW_TO_SAVE
from matches.models import Match
from matches.records import Record, write_notebook
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling
from tests.games import NAMES, standings_after
from tests.marks import exhaustive
from tests.notebook.helpers import lines_ending_at, sheets, url

FINISHED = Record(
    NAMES,
    entries=standings_after(*lines_ending_at(1, 1, -2)).lines,
    id="finished",
    started_at=datetime(2026, 3, 1, 22, 30, tzinfo=UTC),
)
LONG_NAMES = ("W" * 20, "Abdurrahman Çağlayan", "M" * 20)


def preview(page, content):
    page.goto(url("upload"))
    file = {"name": "batak.json", "mimeType": "application/json", "buffer": content}
    page.set_input_files("[type=file]", file)
    page.click("#upload")


def upload(page, *records):
    preview(page, write_notebook(records))
    page.click("#confirm")
    page.wait_for_selector(".notice--good")


def test_a_second_phone_gets_the_notebook_with_dates_in_its_own_zone(phone, new_phone):
    upload(phone, FINISHED)
    phone.goto(url("devices"))
    phone.click("#make-link")
    istanbul = new_phone(timezone_id="Europe/Istanbul", locale="tr-TR")
    istanbul.goto(phone.input_value(".share-link__url"))
    # Without the cookie, the server is as unaware of the zone as on a first view.
    istanbul.context.clear_cookies(name="batak_time_zone")
    istanbul.click("#join")
    expect(istanbul.locator("time")).to_have_text("2 Mart 2026, 01:30")

    istanbul.click(".match-card")
    with istanbul.expect_download() as download:
        istanbul.click("[href$='.csv']")
    assert download.value.suggested_filename == "batak-2026-03-02-ayse-mehmet-isil.csv"


def test_the_bar_fills_by_itself_and_gives_way_to_the_result(phone, monkeypatch):
    allowed, make_rows = Semaphore(0), pipeline.new_match_rows
    monkeypatch.setattr(pipeline, "_ITEMS_AT_ONCE", 1)
    monkeypatch.setattr(
        pipeline, "new_match_rows", lambda *args: allowed.acquire(timeout=10) and make_rows(*args)
    )
    preview(phone, write_notebook(sheets(FEW_TO_SAVE + 1, "spades 9 4 3")))
    phone.click("#confirm")
    expect(phone.get_by_text("Saving the matches")).to_be_visible()
    allowed.release()
    expect(phone.locator("progress")).to_have_attribute("value", "20")
    assert_accessible(phone)
    allowed.release(FEW_TO_SAVE)
    expect(phone.get_by_text("5 matches were added.")).to_be_visible()
    assert_accessible(phone)


def test_a_result_is_copied_printed_and_deleted(new_phone):
    page = new_phone(
        timezone_id="Europe/Istanbul", permissions=["clipboard-read", "clipboard-write"]
    )
    upload(page, FINISHED)
    page.click("text=Copy the result")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Batak 3-5-8 · 2 March 2026, 01:30",
        "1. Ayşe +1",
        "1. Mehmet +1",
        "3. Işıl −2",
    ]
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1

    page.click("text=Delete the match")
    page.click("#delete")
    expect(page.get_by_text("No matches yet")).to_be_visible()


@pytest.mark.parametrize(("locale", "theme"), [exhaustive("en-GB", "light"), ("tr-TR", "dark")])
def test_every_screen_is_accessible_and_fits_a_small_phone(new_phone, locale, theme):
    options = {"viewport": {"width": 320, "height": 640}, "locale": locale, "color_scheme": theme}

    def check(page):
        assert_accessible(page)
        assert_no_sideways_scrolling(page)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert_no_sideways_scrolling(page)

    page, finished = new_phone(**options), replace(FINISHED, players=LONG_NAMES)
    unfinished = replace(finished, id="running", entries=finished.entries[:4], taken_back=True)
    upload(page, finished, unfinished)
    preview(page, write_notebook([replace(finished, id="running")]))
    page.click("summary")
    check(page)

    page.goto(url("devices"))
    page.click("#make-link")
    guest = new_phone(**options)
    guest.goto(page.input_value(".share-link__url"))
    check(guest)

    match = Match.objects.get(status=Match.Status.FINISHED)
    tabs = map(url, ["list", "statistics", "upload", "devices"])
    for address in (*tabs, url("summary", match), url("delete", match)):
        page.goto(address)
        check(page)
