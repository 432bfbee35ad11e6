"""Matches against bots, to their end."""

import pytest
from playwright.sync_api import expect

from matches.wording.terms import signed
from tests.table.party import ALL_BUT_THE_LAST, MIXED

from .taps import SMALL_PHONE, match_on, rigged, settled, take_turn

KEYS = {
    "kupon": ["ArrowRight", "Enter", "Enter"],
    "play": ["ArrowRight", "ArrowRight", "Enter"],
}


@pytest.mark.parametrize("deals", [1, 15], ids=["last deal", "whole match"])
def test_playing_by_tapping(new_phone, deals):
    page = new_phone(viewport=SMALL_PHONE, locale="tr-TR", has_touch=True)
    page.goto("/")
    page.click("#change-bots")
    page.select_option("[name=deals]", label="15 tur")
    page.click("#deal")
    page.wait_for_selector("#table")
    settled(page)
    if deals == 1:
        rigged([page], MIXED, after=ALL_BUT_THE_LAST, first=1)
    turns, stage = set(), settled(page)
    while stage != "final":
        # At this speed a tap can pass for the echo of the last, and is then made again.
        turns.add((stage, page.get_attribute("#table", "data-cursor")))
        stage = take_turn(page, stage)

    match, stages = match_on(page), [stage for stage, _cursor in turns]
    assert set(stages) >= {"announce", "kupon", "play", "result"}
    assert match.status == "finished"
    assert (stages.count("result"), stages.count("play")) == (deals, deals * 16)
    best = min(match.seats.all(), key=lambda seat: seat.place)
    expect(page.locator(".podium__step").first).to_contain_text(signed(best.total))

    page.click("#rematch")
    expect(page.locator("h1")).to_have_text("Tur 1/15")
    assert match_on(page).previous == match


def test_playing_by_keyboard_alone(phone):
    page = phone
    page.goto("/")
    while page.evaluate("document.activeElement.id") != "play-bots":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    while (stage := settled(page)) != "final":
        for key in KEYS.get(stage, ["ArrowRight", "Enter"]):
            page.keyboard.press(key)
        if stage == "kupon":
            settled(page)
            while page.evaluate("document.activeElement.id") != "start":
                page.keyboard.press("Tab")
            page.keyboard.press("Enter")

    assert (match_on(page).status, match_on(page).deals_played) == ("finished", 3)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#rematch")).to_be_focused()
