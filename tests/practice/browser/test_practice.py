"""From a review to a second try, a puzzle and the daily match, on a small phone."""

from random import Random

from playwright.sync_api import expect

from matches.models import Daily
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling
from tests.daily.helpers import finish, start_daily
from tests.practice.helpers import CARD, KUPON, party_after_a_deal
from tests.table.browser.taps import SMALL_PHONE, moves_on, settled, sit_at


def test_a_finding_leaves_the_caption_names_its_player_and_can_be_tried_again(new_phone):
    party = party_after_a_deal(CARD, KUPON)
    page = sit_at(new_phone(viewport=SMALL_PHONE), party, 0)
    page.goto(f"/match/{party.id}/deal/1/")
    page.click('[data-finding="2"]')
    banner, caption = page.locator("#moment-finding"), page.locator(".board__caption")
    expect(banner).to_contain_text("Ayşe −1.4 The expert discards", use_inner_text=True)
    box = caption.bounding_box()
    assert box["y"] + box["height"] <= banner.bounding_box()["y"]

    page.click('[data-finding="8"]')
    page.press("#try-again", "Enter")
    assert settled(page) == "play"
    assert moves_on(page)[-1] == "play C3"
    page.click("#leave")
    expect(caption).to_contain_text("10 of clubs")


def test_a_puzzle_by_keyboard_and_every_screen_is_accessible(new_phone):
    party = party_after_a_deal(CARD, KUPON, given_away={"play": 0.6})
    page = sit_at(new_phone(viewport=SMALL_PHONE, reduced_motion="reduce"), party, 0)

    def check():
        assert_accessible(page)
        assert_no_sideways_scrolling(page)

    page.goto("/learn/")
    check()
    page.press("#solve", "Enter")
    page.wait_for_load_state()
    check()
    for key in ("ArrowRight", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".puzzle__solution h2")).to_have_text("That’s it!")
    check()
    page.press("#tap-on", "Enter")
    expect(page.locator(".puzzle__discards button")).to_have_count(4)
    check()

    daily = start_daily(party.clients[0])
    Daily.objects.update(experts_total=3)
    finish(daily, Random(0))
    page.route("**/luck/*", lambda route: route.fulfill(status=204))
    page.goto("/")
    page.click("#daily")
    expect(page.locator("#experts-total")).to_have_text("+3")
    check()
