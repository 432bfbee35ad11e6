"""The season on a phone."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from matches.core.access.cookie import COOKIE_NAME
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling
from tests.notebook.helpers import url
from tests.season.helpers import played_at

LONG_NAMES = ("W" * 20, "Abdurrahman Çağlayan")


def test_a_merge_its_undoing_a_span_and_a_new_date(client, new_phone, live_site):
    played_at(datetime(2025, 5, 1, tzinfo=UTC), client, 3, 0, -3, names=("Ali", *LONG_NAMES))
    played_at(datetime(2024, 5, 1, tzinfo=UTC), client, -1, 0, 1, names=("Veli", *LONG_NAMES))
    phone = new_phone(viewport={"width": 320, "height": 568}, timezone_id="Europe/Istanbul")
    cookie = {"name": COOKIE_NAME, "value": client.cookies[COOKIE_NAME].value, "url": live_site.url}
    phone.context.add_cookies([cookie])

    def check():
        assert_accessible(phone)
        assert_no_sideways_scrolling(phone)

    phone.goto(url("statistics"))
    phone.click("#people")
    phone.click(".people a:has-text('Ali')")
    phone.select_option("#other", "Veli")
    phone.click("#merge")
    expect(phone.locator("#separate")).to_be_visible()
    check()

    phone.goto(url("statistics"))
    phone.click("#choose-dates")
    check()
    phone.click("#season a:has-text('Ali')")
    expect(phone.locator(".headlines dd:has(b)")).to_have_text(["1 / 3", "+1.0", "2", "1"])
    phone.click("#choose-dates")
    phone.fill("[name=since]", "2025-01-01")
    phone.click("#show-dates")
    expect(phone.locator(".headlines dd:has(b)")).to_have_text(["1 / 3", "+3.0", "1", "1"])
    check()

    phone.click("#best a")
    phone.click("#redate")
    phone.fill("[name=started_at]", "2024-12-31T23:30")
    phone.click("#save")
    expect(phone.locator("h1 time")).to_have_text("31 December 2024, 23:30")
    phone.click("#back")
    expect(phone.locator(".blank-page")).to_be_visible()

    phone.click("#edit")
    phone.check("[name=spelling]")
    phone.click("#separate")
    phone.wait_for_selector(".notice--good")
    phone.goto(url("statistics"))
    expect(phone.locator("#season tbody tr")).to_have_count(4)
