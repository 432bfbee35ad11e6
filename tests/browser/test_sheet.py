"""Keeping score by tapping, and following it on other phones."""

import pytest
from playwright.sync_api import expect

from matches.models import Role
from tests.web.sheet.posts import CONTRACTS, saved_lines

from .checks import assert_accessible, assert_no_sideways_scrolling
from .sheet_taps import expect_saved, expect_totals, join, key_in, play_deal, start_match, tap

SMALLEST_PHONE = {"width": 320, "height": 568}
LONG_NAMES = ("Abdurrahman Şükrüoğl", "W" * 20, "Muhammed Mustafa Can")


def test_a_whole_match_takes_four_taps_a_deal_and_ends_in_a_rematch(new_phone):
    page = new_phone(viewport=SMALLEST_PHONE)
    match = start_match(page)
    tap(page, "#announce-pas")
    for contract in CONTRACTS:
        for tricks in ((10, 6), (8, 5), (8, 5)):
            play_deal(page, contract, *tricks)
            assert page.evaluate("scrollY") == 0
    expect(page.locator(".placing")).to_have_text(["1. Ayşe +10", "2. Mehmet +5", "3. Işıl −15"])
    assert len(saved_lines(match)) == 16

    page.click("#rematch")
    page.fill("[name=name_2]", "Can")
    page.check("[name=lot][value=draw]")
    page.click("#start")
    expect(page.locator(".board__name")).to_have_text(["Ayşe", "Mehmet", "Can"])

    page.goto("/sheet/new/")
    page.click("[data-clears=id_name_1]")
    expect(page.locator("#known button:visible")).to_have_text(["Mehmet", "Işıl"])
    page.get_by_role("button", name="Işıl").click()
    expect(page.locator("[name=name_1]")).to_have_value("Işıl")


def test_a_double_tap_a_misdeal_and_any_two_players_tricks(phone):
    match = start_match(phone)
    phone.dblclick("#announce-hearts", delay=30)
    expect(phone.locator(".pad input").first).to_have_value("")
    tap(phone, "#misdeal")
    expect(phone.locator("#announce-pas")).to_be_enabled()
    tap(phone, "#announce-spades")
    phone.locator(".pad__player").nth(1).click()
    key_in(phone, 4)
    phone.reload()
    key_in(phone, 3)
    expect(phone.locator(".pad__score")).to_have_text(["+1", "−1", "0"])
    tap(phone, "#save")
    expect_saved(phone, match, "spades 9 4 3")


def test_a_rule_is_one_tap_away(phone):
    start_match(phone)
    phone.get_by_role("link", name="Kupon").click()
    expect(phone.get_by_role("dialog").get_by_role("heading", name="The kupon")).to_be_visible()


def test_updates_reach_watchers_and_spare_a_half_made_entry(new_phone):
    keeper = new_phone()
    match = start_match(keeper)
    other = join(new_phone(), match, Role.KEEP)
    watcher = join(new_phone(), match, Role.WATCH)
    watcher.click("#open-menu")
    watcher.click("#menu-large")
    tap(keeper, "#announce-spades")
    expect(watcher.locator(".trump")).to_contain_text("Spades")

    expect(other.locator("#ask-tricks")).to_be_visible()
    key_in(other, 8, 5)
    key_in(keeper, 9, 4)
    tap(keeper, "#save")
    expect(watcher.locator(".large__total")).to_have_text(["+1", "−1", "0"])
    expect(other.locator("#held")).to_contain_text("Another phone has changed the sheet")
    expect(other.locator("#key-5")).to_be_focused()
    expect(other.locator(".pad input").first).to_have_value("8")

    tap(other, "#save")
    expect(other.locator("#version-mine")).to_contain_text("8 / 5 / 3")
    expect(other.locator("#version-saved")).to_contain_text("9 / 4 / 3")
    tap(other, "#keep-mine")
    expect_saved(other, match, "spades 8 5 3")
    expect_totals(keeper, "0", "0", "0")


def test_the_screen_is_kept_awake_again_after_switching_tabs(phone):
    phone.add_init_script(
        """window.locks = [];
        navigator.wakeLock.request = async () => locks[locks.push(new EventTarget()) - 1];"""
    )
    start_match(phone)
    assert phone.evaluate("locks.length") == 1
    phone.evaluate("locks[0].dispatchEvent(new Event('release'))")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert phone.evaluate("locks.length") == 2


def test_the_sheet_works_without_scripts(new_phone):
    page = new_phone(java_script_enabled=False)
    match = start_match(page)
    page.click("#announce-spades")
    page.locator(".pad input").nth(0).fill("9")
    page.locator(".pad input").nth(2).fill("3")
    page.click("#save")
    expect_totals(page, "+1", "−1", "0")
    assert saved_lines(match) == ["spades 9 4 3"]


@pytest.mark.parametrize(("scheme", "locale"), [("light", "tr"), ("dark", "en")])
def test_every_screen_is_accessible_and_fits_a_small_phone(new_phone, scheme, locale):
    page = new_phone(viewport=SMALLEST_PHONE, color_scheme=scheme, locale=locale)

    def check():
        assert_accessible(page)
        for size in ("200%", ""):
            page.evaluate("size => document.documentElement.style.fontSize = size", size)
            assert_no_sideways_scrolling(page)

    url = start_match(page, LONG_NAMES).get_absolute_url()
    check()
    play_deal(page, "spades", 5, 7)
    page.click("#row-0")
    page.wait_for_url("**/deal/1/")
    key_in(page, 4, 7)
    check()
    page.click("#save")
    page.wait_for_url(f"**{url}")
    tap(page, "#announce-hearts")
    key_in(page, 9, 4)
    page.context.set_offline(True)
    tap(page, "#save")
    tap(page, "#announce-clubs")
    check()
    page.context.set_offline(False)
    for path in (f"{url}large/", f"{url}setup/", f"{url}paper/", "/sheet/new/", f"{url}end/"):
        page.goto(path)
        check()
