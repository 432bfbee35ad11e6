"""A list beside its details on a desktop, and one at a time on a phone."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from matches.core.access.cookie import COOKIE_NAME
from tests.browser.checks import assert_accessible
from tests.notebook.helpers import url
from tests.season.helpers import make_group, played_at

DESKTOP = {"width": 1280, "height": 800}


@pytest.fixture
def older(client, live_site):
    played_at(datetime(2025, 5, 1, tzinfo=UTC), client, 3, 0, -3)
    return played_at(datetime(2024, 5, 1, tzinfo=UTC), client, -1, 0, 1)


@pytest.fixture
def owner(older, client, new_phone, live_site):
    def make(**options):
        page, value = new_phone(**options), client.cookies[COOKIE_NAME].value
        page.context.add_cookies([{"name": COOKIE_NAME, "value": value, "url": live_site.url}])
        return page

    return make


def test_a_desktop_shows_the_chosen_match_and_returns_to_it(owner):
    page = owner(viewport=DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    page.goto(url("list"))
    expect(page.locator("#details")).to_contain_text("Ayşe won!")
    page.click(".match-card >> nth=1")
    expect(page.locator("#details")).to_contain_text("Işıl won!")
    assert_accessible(page)
    page.click("text=Copy the result")
    assert "1. Işıl +1" in page.evaluate("navigator.clipboard.readText()")
    expect(page.locator("#share-picture")).to_be_visible()
    expect(page.locator("#print")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator(".score-table")).to_be_visible()
    expect(page.locator(".match-cards")).to_be_hidden()
    page.emulate_media(media="screen")

    page.click("#redate")
    page.fill("[name=started_at]", "2023-12-31T12:00")
    page.click("#save")
    expect(page.locator("#details time").first).to_have_text("31 December 2023, 12:00")
    expect(page.locator(".match-card[aria-current]")).to_contain_text("2023")


def test_a_desktop_shows_the_chosen_player_and_returns_to_them(owner):
    page = owner(viewport=DESKTOP)
    page.goto(url("statistics"))
    expect(page.locator("#details .bar")).to_have_text("Ayşe")
    page.click("#season a:has-text('Işıl')")
    expect(page.locator("#details .bar")).to_have_text("Işıl")
    assert_accessible(page)
    page.click("#best a")
    page.click("#back")
    expect(page.locator("#details .bar")).to_have_text("Işıl")


def test_only_a_desktop_loads_a_group_and_its_standings_beside_the_list(owner, older, client):
    group = make_group(client, older)
    page = owner(viewport=DESKTOP)
    page.goto("/groups/")
    expect(page.locator("#details .careers__leader")).to_contain_text("Işıl")
    assert_accessible(page)
    phone = owner()
    phone.goto(group.get_absolute_url(), wait_until="networkidle")
    expect(phone.locator("#standings")).to_be_empty()


def test_a_match_that_was_deleted_meanwhile_says_so(owner, older):
    page = owner(viewport=DESKTOP)
    page.goto(url("list"))
    expect(page.locator("#details")).to_contain_text("Ayşe won!")
    older.delete()
    page.click(".match-card >> nth=1")
    expect(page.locator(".error")).to_be_visible()


def test_a_phone_fetches_nothing_for_the_pane(owner, older):
    page, fetched = owner(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(url("list"), wait_until="networkidle")
    assert [each for each in fetched if "/match/" in each or "picture" in each] == []
    page.click(".match-card >> nth=1")
    expect(page.locator("h1")).to_contain_text("1 May 2024")
