import pytest
from playwright.sync_api import expect

from matches.core.access.cookie import COOKIE_NAME
from matches.models import Match
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling
from tests.core.helpers import make_sheet
from tests.table.party import Party


def test_the_level_and_length_are_chosen_without_scripts(new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto("/")
    page.click("#change-bots")
    page.get_by_label("Intermediate").check()
    page.select_option("[name=deals]", "9")
    page.click("#deal")
    page.wait_for_url("**/table/*/")
    match = Match.objects.get()
    assert (match.rules.deals, match.seats.last().bot_level) == (9, "club")


def test_the_home_page_is_accessible_in_both_themes(phone):
    for scheme in ("light", "dark"):
        phone.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        phone.goto("/")
        assert_accessible(phone)
        assert_no_sideways_scrolling(phone)


@pytest.mark.parametrize("language", ["tr", "en", "bg", "pl"])
def test_home_fits_a_phone_with_two_matches_running(new_phone, live_site, language):
    party = Party()
    make_sheet(party.clients[0], "spades 9 4 3", must_trump=True)
    page = new_phone(locale=language, reduced_motion="reduce")
    cookie = party.clients[0].cookies[COOKIE_NAME].value
    page.context.add_cookies([{"name": COOKIE_NAME, "value": cookie, "url": live_site.url}])
    page.goto("/")
    expect(page.locator(".tile--resume")).to_have_count(2)
    expect(page.locator("#learn, #keep-link")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollHeight") <= 780
    assert_accessible(page)
    page.context.clear_cookies()
    page.reload()
    assert page.evaluate("document.documentElement.scrollHeight") <= 780


def test_a_page_prints_black_on_white_without_the_bar(new_phone):
    page = new_phone(color_scheme="dark")
    page.goto("/notebook/devices/")
    page.emulate_media(media="print")
    expect(page.locator(".places")).to_be_hidden()
    expect(page.locator("body")).to_have_css("background-image", "none")
    expect(page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    for text in ("h1", ".kept-link h2"):
        expect(page.locator(text)).to_have_css("color", "rgb(28, 33, 30)")
