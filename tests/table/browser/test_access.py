"""Every screen around the card table: for axe, a small phone, large text and the longest names."""

import pytest
from playwright.sync_api import expect

from matches.models import Role
from matches.rules.names import MAX_NAME_LENGTH
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling
from tests.marks import exhaustive
from tests.table.party import ALL_BUT_THE_LAST, CERTAIN, MIXED, Party

from .taps import PLAYING, SMALL_PHONE, match_on, open_table, rigged, sit_at, tap

LONGEST_NAMES = [letter * MAX_NAME_LENGTH for letter in "WMĞ"]
STAGES = {
    "announce": ((), {"after": ["pas", "clubs 3 5 8"], "first": 2}),
    "kupon": (("announce spades",), {}),
    "draw": ((*PLAYING, "draw 1 clubs"), {"after": ["clubs 9 0 7"], "first": 2}),
    "play": ((*PLAYING, "play H3", "play HK", "play H6", "play CA", "play C3"), {}),
}


def check(page):
    assert_accessible(page)
    for size in ("200%", ""):
        page.evaluate(f"document.documentElement.style.fontSize = '{size}'")
        assert_no_sideways_scrolling(page)


@pytest.fixture(params=[("tr-TR", "light"), exhaustive(("en-GB", "dark"))], ids="-".join)
def page(request, new_phone):
    locale, scheme = request.param
    return new_phone(
        viewport=SMALL_PHONE, locale=locale, color_scheme=scheme, reduced_motion="reduce"
    )


def test_the_table(page):
    sit_at(page, Party(names=LONGEST_NAMES), 0)
    for stage, (moves, position) in STAGES.items():
        rigged([page], MIXED, *moves, **position)
        expect(page.locator("#table")).to_have_attribute("data-stage", stage)
        check(page)
    for dialog, content in (("so-far", ".last-trick"), ("sheet", "table"), ("menu", ".menu")):
        page.click(f"#open-{dialog}")
        page.wait_for_selector(f"#{dialog} {content}")
        check(page)
        page.keyboard.press("Escape")
    rigged([page], CERTAIN, *PLAYING, after=ALL_BUT_THE_LAST, first=1)
    for button in ("#claim", "#tap-on"):
        tap(page, button)
        check(page)


def test_the_ways_to_the_table(page):
    invitation = open_table(page, LONGEST_NAMES[0])
    match = match_on(page)
    check(page)
    for address in ("/", "/settings/", "/l/revoked/", "/table/quick/", f"/match/{match.pk}/share/"):
        page.goto(address)
        check(page)
    page.context.clear_cookies()
    for address in (invitation, match.links.get(role=Role.WATCH).get_absolute_url()):
        page.goto(address)
        check(page)
