"""Whole matches against bots."""

from playwright.sync_api import expect

from .table import SMALL_PHONE, match_on, settled, sit_with_bots, take_turn

KEYS = {
    "announce": ["Enter"],
    "kupon": ["Enter", "Enter"],
    "draw": ["Enter"],
    "play": ["ArrowRight", "Enter"],
    "result": ["Enter"],
}


def without_reviews(page):
    """Working out par for fifteen deals would only slow these tests down."""
    page.route("**/par/", lambda route: route.fulfill(status=204))
    page.route("**/luck/", lambda route: route.fulfill(status=204))
    return page


def test_a_whole_match_by_tapping(new_phone):
    page = without_reviews(new_phone(viewport=SMALL_PHONE, locale="tr-TR", has_touch=True))
    sit_with_bots(page)
    stages, stage = [], settled(page)
    while stage != "final":
        stages.append(stage)
        stage = take_turn(page, stage)

    match = match_on(page)
    assert set(stages) >= {"announce", "kupon", "play", "result"}
    assert (match.status, stages.count("result"), stages.count("play")) == ("finished", 15, 15 * 16)
    best = min(match.seats.all(), key=lambda seat: seat.place)
    expect(page.locator(".placing").first).to_contain_text(best.name)

    page.click("#rematch")
    expect(page.locator("h1")).to_have_text("Tur 1/15")
    assert match_on(page).previous == match


def test_a_whole_match_by_keyboard_alone(phone):
    page = without_reviews(phone)
    page.goto("/")
    while page.evaluate("document.activeElement.id") != "play-bots":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    settled(page)
    page.keyboard.press("ArrowRight")

    while (stage := settled(page)) != "final":
        for key in KEYS[stage]:
            page.keyboard.press(key)
        if stage == "kupon":
            settled(page)
            while page.evaluate("document.activeElement.id") != "start":
                page.keyboard.press("Tab")
            page.keyboard.press("Enter")

    assert match_on(page).status == "finished"
    expect(page.locator("#rematch")).to_be_focused()
