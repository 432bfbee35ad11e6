"""Keeping score by tapping, and following it on other phones."""

from itertools import product

import pytest
from playwright.sync_api import expect

from matches.models import Match, Role
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling
from tests.browser.clock import run_until, stop_clock
from tests.marks import exhaustive
from tests.sheet.posts import CONTRACTS, WHOLE_MATCH, saved_lines

from .taps import (
    ask_for_news,
    expect_saved,
    expect_totals,
    join,
    key_in,
    open_sheet,
    play_deal,
    start_match,
    tap,
)

SMALLEST_PHONE = {"width": 320, "height": 568}
ALIKE_NAMES = ("Abdurrahman Yıldırım", "Abdurrahman Yılmazer", "Can")
LONG_NAMES = ("Abdurrahman Şükrüoğl", "W" * 20, "Muhammed Mustafa Can")


@pytest.mark.parametrize("rounds", [1, 5])
def test_a_match_takes_four_taps_a_deal_and_ends_in_a_rematch(new_phone, rounds):
    page = new_phone(viewport=SMALLEST_PHONE)
    earlier = product(CONTRACTS[:-rounds], ("10 6 0", "3 8 5", "5 3 8"))
    match = open_sheet(page, *map(" ".join, earlier))
    tap(page, "#announce-pas")
    for contract in CONTRACTS[-rounds:]:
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
    match = open_sheet(phone)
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


def test_a_third_number_goes_to_the_third_player_and_must_fit(phone):
    match = open_sheet(phone, "spades")
    key_in(phone, 9, 5, 3)
    expect(phone.locator(".pad__warning")).to_have_text(
        "A deal has 16 tricks, and these add up to 17."
    )
    expect(phone.locator("#save")).to_be_disabled()
    phone.click("#key-clear")
    key_in(phone, 9, 8)
    expect(phone.locator("#save")).to_be_disabled()
    key_in(phone, 5, 2)
    tap(phone, "#save")
    expect_saved(phone, match, "spades 9 5 2")


def test_back_after_starting_a_sheet_leads_home(phone):
    phone.goto("/")
    phone.click("#keep-score")
    for seat, name in enumerate(("Ali", "Can", "ALI")):
        phone.fill(f"[name=name_{seat}]", name)
    phone.click("#start")
    expect(phone.locator("[name=name_2]")).to_be_focused()
    expect(phone.get_by_role("alert")).to_contain_text("Two players are called")
    phone.fill("[name=name_2]", "Veli")
    phone.click("#start")
    phone.wait_for_url("**/sheet/*-*/")
    phone.go_back()
    expect(phone.locator("#keep-score")).to_be_visible()
    assert Match.objects.count() == 1


def test_a_form_that_the_server_turns_away_says_why_and_keeps_what_was_typed(phone):
    match = open_sheet(phone)
    phone.goto(f"{match.get_absolute_url()}setup/")
    phone.fill("[name=name_0]", "Veli")
    match.delete()
    phone.click("#save")
    expect(phone.get_by_role("alert")).to_contain_text("The match has been deleted")
    expect(phone.locator("[name=name_0]")).to_have_value("Veli")


def test_the_paper_form_follows_the_first_announcer_and_offers_a_minus(phone):
    match = open_sheet(phone)
    phone.click("#from-paper")
    phone.check("[name=numbers][value=scores]")
    phone.select_option("[name=announcement-1]", "spades")
    phone.locator("[name=count-0-1]").press_sequentially("−1")
    phone.click("[data-negates=id_count-1-1]")
    phone.keyboard.type("2")
    phone.get_by_role("radio", name="Mehmet").check()
    expect(phone.locator("[data-announcer]").nth(1)).to_have_text("Işıl")
    phone.click("#save")
    expect_totals(phone, "−1", "−2", "+3")
    assert saved_lines(match) == ["spades 2 6 8"]


@pytest.mark.parametrize(
    ("width", "height"), [exhaustive(844, 390), exhaustive(740, 360), (667, 375), (320, 568)]
)
def test_the_keypad_and_save_fit_the_screen_without_overlapping(new_phone, width, height):
    page = new_phone(viewport={"width": width, "height": height}, locale="tr")
    open_sheet(page, "spades 5 7 4", "hearts", names=ALIKE_NAMES)
    key_in(page, 9, 4)
    assert page.evaluate("scrollY") == 0
    save, last_key = (page.locator(each).bounding_box() for each in ("#save", "#key-clear"))
    assert last_key["y"] + last_key["height"] <= save["y"] <= height - save["height"]


def test_names_that_begin_alike_can_be_read_whole_on_the_smallest_phone(new_phone):
    page = new_phone(viewport=SMALLEST_PHONE)
    url = open_sheet(page, "hearts", names=ALIKE_NAMES).get_absolute_url()
    places = {
        "": ".board__name, .pad__name",
        "paper/": ".paper__counts label",
        "large/": ".large__name",
    }
    for path, selector in places.items():
        page.goto(url + path)
        whole = page.locator(selector).evaluate_all(
            """names => names.filter((each) => each.scrollWidth <= each.clientWidth)
                .map((each) => each.textContent)"""
        )
        assert (
            whole
            == ["A. Yıldırım", "A. Yılmazer", "Can"] * (page.locator(selector).count() // 3)
            != []
        )


def test_the_first_screen_shows_the_latest_deals(new_phone):
    page = new_phone(viewport={"width": 390, "height": 664})
    open_sheet(page, *WHOLE_MATCH[:6])
    for row in ("#row-5", "#row-4"):
        expect(page.locator(row)).to_be_in_viewport(ratio=1)


def test_a_refused_wake_lock_is_told_and_asked_for_again_on_a_tap(phone):
    phone.add_init_script(
        """navigator.wakeLock.request = async () => {
          if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
          return new EventTarget();
        };"""
    )
    phone.goto(f"{open_sheet(phone).get_absolute_url()}large/")
    expect(phone.locator("#wake-lock")).to_be_visible()
    phone.locator(".large__total").first.click()
    expect(phone.locator("#wake-lock")).to_be_hidden()


def test_updates_reach_watchers_and_spare_a_half_made_entry(new_phone):
    keeper = new_phone()
    match = open_sheet(keeper)
    other = join(stop_clock(new_phone()), match, Role.KEEP)
    watcher = join(stop_clock(new_phone()), match, Role.WATCH)
    watcher.click("#open-menu")
    watcher.click("#menu-large")
    tap(keeper, "#announce-spades")
    run_until(watcher, ".trump:has-text('Spades')")

    run_until(other, "#ask-tricks")
    key_in(other, 8, 5)
    key_in(keeper, 9, 4)
    tap(keeper, "#save")
    run_until(watcher, ".large__waiting")
    run_until(other, "#held p")
    expect(watcher.locator(".large__total")).to_have_text(["+1", "−1", "0"])
    expect(other.locator("#held")).to_contain_text("Another device has changed the sheet")
    expect(other.locator("#key-5")).to_be_focused()
    expect(other.locator(".pad input").first).to_have_value("8")

    tap(other, "#save")
    expect(other.locator("#version-mine")).to_contain_text("8 / 5 / 3")
    expect(other.locator("#version-saved")).to_contain_text("9 / 4 / 3")
    tap(other, "#keep-mine")
    expect_saved(other, match, "spades 8 5 3")
    ask_for_news(keeper)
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


@pytest.mark.parametrize(("scheme", "locale"), [exhaustive("light", "en"), ("dark", "tr")])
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
    page.click("#ask-referee")
    page.click("#trick [value=HA]")
    check()
    page.check("[name=topic][value=revoke]")
    page.check("[name=revoke-offender][value='0']")
    page.check("[name=revoke-case][value=later]")
    check()
    tap(page, "#note-ruling")
    key_in(page, 9, 4)
    page.context.set_offline(True)
    tap(page, "#save")
    tap(page, "#announce-clubs")
    check()
    page.context.set_offline(False)
    for path in (f"{url}large/", f"{url}setup/", f"{url}paper/", "/sheet/new/", f"{url}end/"):
        page.goto(path)
        check()
