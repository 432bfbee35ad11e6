"""What the scripts do differently over days."""

from playwright.sync_api import expect

from tests.browser.clock import pass_time, run_until, stop_clock
from tests.core.helpers import make_sheet
from tests.table.party import MIXED, Party, rig

from .taps import PLAYING, sit_at

# Seat 0 is left with one club to follow with.
CARDS = ("H3", "HK", "H6", "CA", "C3", "C2", "CQ", "C5", "C6", "C9", "C7")


def test_a_forced_card_plays_itself_only_once_the_table_plays_together(new_phone):
    party = Party(pace="correspondence")
    rig(party.match, MIXED, *PLAYING, *(f"play {card}" for card in CARDS))
    page = stop_clock(new_phone())
    sit_at(page, party, 0)
    page.evaluate("document.querySelector('[name=autoplay][value=on]').click()")
    pass_time(page, 2)
    expect(page.locator("#card-C10")).to_have_count(1)
    for seat in range(3):
        party.post(seat, "pace", pace="live")
    run_until(page, "#hand:not(:has(#card-C10))")


def test_home_keeps_a_sheets_unsaved_mark_when_a_turn_comes(new_phone):
    party = Party(pace="correspondence")
    rig(party.match, MIXED, *PLAYING)
    sheet = make_sheet(party.clients[1])
    page = new_phone()
    sit_at(page, party, 1)
    page.goto(sheet.get_absolute_url())
    page.route(
        "**/sheet/**",
        lambda route: route.abort() if route.request.method == "POST" else route.fallback(),
    )
    page.click("#announce-spades")
    page.goto("/")
    expect(page.locator(".tile__unsaved")).to_have_count(1)
    party.move(0, "play SA")
    expect(page.locator("#running .tile").first).to_contain_text("Your turn")
    assert page.locator(".tile__unsaved").count() == 1
