"""A lesson in the browser: by keyboard, with a slip of the finger, and over a bad line."""

from django.test import Client
from playwright.sync_api import expect

from matches.models import Role
from tests.browser.checks import assert_accessible
from tests.browser.relay import Line
from tests.core.helpers import make_sheet
from tests.table.browser.taps import SMALL_PHONE, settled, tap


def expect_step(page, title):
    expect(page.locator("#bubble h2")).to_contain_text(title)
    settled(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    settled(page)


def test_by_keyboard_and_screen_reader(new_phone):
    page = new_phone(viewport=SMALL_PHONE, reduced_motion="reduce")
    page.goto("/learn/trumps/")
    expect_step(page, "Hearts are trumps")
    assert_accessible(page)
    press(page, "ArrowRight", "Enter")
    expect_step(page, "A 6 beats an ace")
    expect(page.locator(".trick .wins .card")).to_have_attribute("data-card", "H6")
    press(page, "Tab", "Enter")
    expect_step(page, "You have no spades")
    press(page, "ArrowRight", "ArrowLeft", "Enter")
    assert_accessible(page)
    # After a wrong card, an arrow key goes to a right one.
    press(page, "ArrowRight", "Enter")
    expect_step(page, "Your trump wins")
    beginnings = [
        "Hearts are trumps:",
        "You play the 7 of clubs.",
        "A 6 beats an ace:",
        "Efe takes the trick.",
        "Efe plays the ace of spades.",
        "You have no spades: So you may play any card.",
        "You have no spades: The 3 of diamonds is neither",
        "You play the 4 of hearts.",
        "Ada plays the 6 of spades.",
        "Your trump wins:",
    ]
    expect(page.locator("#spoken p")).to_have_count(len(beginnings))
    expect(page.locator("#spoken p")).to_contain_text(beginnings)

    page.goto("/learn/kitty/")
    settled(page)
    assert_accessible(page)
    press(page, "ArrowRight", "ArrowRight", "Enter", *["ArrowRight"] * 8, "Enter")
    expect_step(page, "A better hand already")


def test_it_survives_a_double_tap_a_reload_and_back(phone):
    phone.goto("/learn/")
    phone.click("#lessons li:last-child a")
    settled(phone)
    tap(phone, "#draw-2-spades")
    phone.dblclick("#tap-on", delay=120)
    expect_step(phone, "Now the other side")
    phone.reload()
    expect_step(phone, "Now the other side")
    phone.go_back()
    expect(phone.locator("#resume")).to_have_text("Go on: Draws")
    phone.click("#resume")
    expect_step(phone, "Now the other side")


def test_a_card_played_over_a_hanging_line_counts_once(new_relayed_phone):
    page = new_relayed_phone()
    page.goto("/learn/trumps/")
    settled(page)
    page.relay.line = Line.HANGS
    page.click("#card-C7")
    page.clock.fast_forward(11_000)
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.relay.line = Line.GOOD
    expect_step(page, "A 6 beats an ace")
    expect(page.locator(".trick .card")).to_have_count(3)
    expect(page.locator("#connection")).to_be_empty()


def test_leaving_the_lessons_returns_to_the_invitation_and_no_other_request_names_it(phone):
    link = make_sheet(Client()).links.get(role=Role.WATCH)
    requests = []
    phone.on("request", lambda request: requests.append(request))
    phone.goto(link.get_absolute_url())
    phone.click("#learn")
    settled(phone)
    phone.click("#skip")
    expect_step(phone, "Hearts are trumps")
    phone.click("#leave")
    phone.wait_for_url(f"**{link.get_absolute_url()}")
    assert {each.url for each in requests if link.token in each.url} == {phone.url}
    assert not any(link.token in each.headers.get("referer", "") for each in requests)
