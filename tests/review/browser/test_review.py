import pytest
from django.test import Client
from playwright.sync_api import expect

from matches.bots.review import Mistake
from matches.core.access.cookie import COOKIE_NAME
from matches.rules import Phase, parse_move
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling
from tests.browser.clock import pass_time, requests_made, run_until, stop_clock
from tests.marks import exhaustive
from tests.review.helpers import PAS, match_with, played_entries, store_review, url

LONG_NAMES = ("Abdurrahmanoğullarım", "W" * 20, "Şehrazat Gülümseroğl")
FIRST_CARD = 3


@pytest.fixture
def open_match(live_site):
    def make(page, *entries, **options):
        client = Client()
        match = match_with(client, *entries, **options)
        cookie = {"name": COOKIE_NAME, "value": client.cookies[COOKIE_NAME].value}
        page.context.add_cookies([{**cookie, "url": live_site.url}])
        return match

    return make


def plant_mistake(match):
    """The caller's first card as a mistake, without waiting for the expert."""
    deal = match.deals.last()
    moves = deal.moves.splitlines()
    index = moves.index("start") + 1
    played = deal.played
    preferred = next(
        f"play {c}" for c in played.dealt.hands[0] if f"play {c}" in moves[index + 1 :]
    )
    chosen, preferred = map(parse_move, (moves[index], preferred))
    for entry in match.deals.exclude(pk=deal.pk):
        store_review(entry)
    store_review(deal, Mistake(index, Phase.PLAY, chosen, preferred, 0.8))


def swipe(page, across):
    touch = page.context.new_cdp_session(page)
    for kind, x in (("touchStart", 200), ("touchMove", 200 + across), ("touchEnd", None)):
        points = [{"x": x, "y": 300}] if x else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def cards_in_hands(page):
    return page.locator(".open-hand .card:visible")


def test_the_replay_follows_buttons_swipes_and_keys_and_keeps_its_moment(new_phone, open_match):
    page = stop_clock(new_phone(has_touch=True))
    match = open_match(page, *played_entries(1))
    plant_mistake(match)
    page.goto(url("deal", match, 1) + "?back=/notebook/")
    expect(cards_in_hands(page)).to_have_count(48)

    page.get_by_label("A trick forward").tap()
    expect(cards_in_hands(page)).to_have_count(45)
    expect(page.locator(".laid--winner:visible")).to_have_count(1)
    page.get_by_label("A step forward").tap()
    expect(cards_in_hands(page)).to_have_count(44)
    swipe(page, -120)
    expect(cards_in_hands(page)).to_have_count(43)
    swipe(page, 120)
    expect(cards_in_hands(page)).to_have_count(44)
    for key, left in (("End", 0), ("Home", 48), ("Shift+ArrowRight", 45), ("ArrowLeft", 46)):
        page.keyboard.press(key)
        expect(cards_in_hands(page)).to_have_count(left)

    pass_time(page, 1000)
    page.wait_for_url(f"**/?*at={FIRST_CARD + 1}*")
    page.get_by_role("link", name="Luck and skill").tap()
    page.locator("#back").tap()
    expect(cards_in_hands(page)).to_have_count(46)
    expect(page.locator("#back")).to_have_attribute("href", "/notebook/")

    page.locator(".finding").tap()
    expect(cards_in_hands(page)).to_have_count(47)
    expect(page.locator("#moment-finding")).to_contain_text("Ayşe −0.8")
    expect(page.locator("#moment-finding")).to_be_in_viewport()
    expect(page.locator(".open-hand--near .is-preferred:visible")).to_have_count(1)


def test_the_replay_works_without_scripts(new_phone, open_match):
    page = new_phone(java_script_enabled=False)
    page.goto(url("deal", open_match(page, *played_entries(1)), 1))
    page.get_by_label("A trick forward").click()
    expect(cards_in_hands(page)).to_have_count(45)


def test_luck_fills_itself_waits_out_a_refusal_and_then_stops_asking(phone, open_match):
    match = open_match(phone, *played_entries(1))
    posts = []
    phone.on("request", lambda request: request.method == "POST" and posts.append(request))
    refusal = {"status": 429, "body": "<p>Try again in 3 minutes.</p>"}
    phone.route(f"**{url('work', match)}", lambda route: route.fulfill(**refusal), times=1)
    stop_clock(phone)
    phone.goto(url("luck", match))
    expect(phone.get_by_text("Try again in 3 minutes.")).to_be_visible()
    phone.clock.run_for(5_000)
    assert len(posts) == 1

    run_until(phone, ".split")
    expect(phone.locator("live-stream")).to_have_count(0)
    phone.clock.run_for(60_000)
    assert len(posts) == 2


def test_catching_up_behind_a_proxy_that_holds_streams_back_asks_no_second_time(phone, open_match):
    match = open_match(phone, *played_entries(1))
    posts = []
    phone.on("request", lambda request: request.method == "POST" and posts.append(request))
    phone.route(f"**{url('work', match)}", lambda route: route.fulfill(status=204))
    phone.route(lambda address: "tab=" in address, lambda route: None)
    stop_clock(phone).goto(url("luck", match))
    phone.evaluate("addEventListener('parts:patched', () => document.body.id = 'patched')")
    run_until(phone, "#patched")
    pass_time(phone, 100)
    requests_made(phone)
    assert len(posts) == 1


@pytest.mark.parametrize(("scheme", "locale"), [exhaustive("light", "en-GB"), ("dark", "tr")])
def test_the_pages_are_accessible_and_fit_a_small_phone(new_phone, open_match, scheme, locale):
    page = new_phone(color_scheme=scheme, locale=locale, viewport={"width": 320, "height": 568})
    match = open_match(page, PAS, *played_entries(1), names=LONG_NAMES)
    plant_mistake(match)
    deal = url("deal", match, 1)
    for path in (f"{deal}?at={2 + FIRST_CARD}", url("luck", match), "/rules/"):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        assert_accessible(page)
        assert_no_sideways_scrolling(page)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert_no_sideways_scrolling(page)

    page.goto(deal)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for key in (*["ArrowRight"] * 4, "Shift+ArrowRight", "End"):
        page.keyboard.press(key)
        assert_no_sideways_scrolling(page)
