"""A whole match on two phones whose lines hang, drop and return, with the service worker on.

Nothing hurries the pages' timers, and nothing tells them that the line is back.
"""

import time

import pytest

from matches.models import Role
from tests.browser.relay import Line
from tests.sheet.posts import CONTRACTS, saved_lines

from .page import SMALL_PHONE
from .steps import SHEET_AT_REST, expect_saved, keep_deal, start_sheet

pytestmark = pytest.mark.slow

# Each caller takes 9 tricks and the next player 4.
DEALS = [f"{call} {tricks}" for call in CONTRACTS for tricks in ("9 4 3", "3 9 4", "4 3 9")]
SCORED_LINES = "#lines tbody:has(.score-table__total)"
BANNER = "No connection. Trying again…"


def keep_deals(page, first, last):
    for line in DEALS[first - 1 : last]:
        keep_deal(page, line.split()[0], 9, 4)


def expect_in_step(pages, match, deals):
    for page in pages:
        page.wait_for(SCORED_LINES, count=deals)
        page.expect_texts("#connection", "")
        expect_saved(page, match, *DEALS[:deals])


def expect_dead_line(page, *, saved, unsaved):
    page.expect_texts("#connection", BANNER)
    page.wait_for(SCORED_LINES, count=saved)
    page.wait_for(".unsaved li", count=unsaved)


@pytest.mark.parametrize("engine", ["webkit", "chromium"])
def test_a_whole_match_on_two_phones_over_a_line_that_hangs_drops_and_returns(new_page, engine):
    phones = one, other = new_page(engine), new_page(engine)
    one.resize(SMALL_PHONE)
    match = start_sheet(one)
    other.open(match.links.get(role=Role.KEEP).get_absolute_url())
    other.tap("main form button")
    for page in phones:
        page.wait_for("html[data-offline-copy]")
        page.until(True, "() => Boolean(navigator.serviceWorker.controller)")
    keep_deals(one, 1, 3)
    expect_in_step(phones, match, 3)

    # The server hangs. One phone goes on and is reloaded, and the other only lies there.
    one.relay.line = other.relay.line = Line.HANGS
    keep_deals(one, 4, 4)
    expect_dead_line(one, saved=3, unsaved=1)
    one.open(match.get_absolute_url())
    keep_deals(one, 5, 5)
    expect_dead_line(one, saved=3, unsaved=2)
    one.assert_laid_out("sheet on a hanging line")
    expect_dead_line(other, saved=3, unsaved=0)
    one.relay.line = other.relay.line = Line.GOOD
    expect_in_step(phones, match, 5)

    # A phone drops out and goes home, which sends its deals.
    other.relay.line = Line.DROPS
    keep_deals(other, 6, 8)
    expect_dead_line(other, saved=5, unsaved=3)
    other.tap(".bar [data-kept]")
    other.expect_texts(
        ".tile--resume small", "Deal 9 of 15 · +1\xa0/\xa00\xa0/\xa0−1", "Not yet saved"
    )
    other.assert_laid_out("kept home with unsaved deals")
    other.relay.line = Line.GOOD
    other.wait_for("html:not([data-kept-page]) #keep-score")
    expect_in_step([one], match, 8)
    other.wait_for(".tile__unsaved", count=0)
    other.tap(".tile--resume")
    expect_in_step(phones, match, 8)

    # Both enter deal 9, and disagree.
    one.relay.line = Line.BAD_GATEWAY
    keep_deal(one, "hearts", 8, 5)
    keep_deals(one, 10, 10)
    expect_dead_line(one, saved=8, unsaved=2)
    keep_deals(other, 9, 9)
    one.relay.line = Line.GOOD
    one.expect_texts(".versions__tricks", "5 / 3 / 8", "4 / 3 / 9")
    one.tap(f"{SHEET_AT_REST} #discard-mine")
    expect_in_step(phones, match, 10)

    other.relay.line = Line.LOSES_REPLIES
    keep_deals(other, 11, 12)
    other.relay.line = Line.GOOD
    expect_in_step(phones, match, 12)

    # The match ends on a line that hangs, and whose connections are then cut.
    one.relay.line = Line.HANGS
    keep_deals(one, 13, 15)
    expect_dead_line(one, saved=12, unsaved=3)
    one.relay.line = Line.DROPS
    one.open(match.get_absolute_url())
    expect_dead_line(one, saved=12, unsaved=3)
    assert saved_lines(match) == DEALS[:12]
    one.relay.line = Line.GOOD
    expect_in_step(phones, match, 15)
    for page in phones:
        page.expect_texts("#title", "All three are level")


@pytest.mark.parametrize("page", ["firefox"], indirect=True)
def test_a_reply_that_ends_after_its_headers_is_asked_for_again(page):
    """Firefox reports such a reply as a success."""
    page.relay.cut_off = b"/referee/"
    start_sheet(page)
    # The dialog and the offline copy ask once each, and must both ask again.
    deadline = time.monotonic() + 20
    while page.relay.replies_cut < 4 and time.monotonic() < deadline:
        time.sleep(0.1)
    assert page.relay.replies_cut >= 4
    assert page.run("() => document.documentElement.dataset.offlineCopy ?? 'none'") == "none"
    page.relay.cut_off = None
    page.wait_for("html[data-offline-copy]")
    page.tap("#ask-referee")
    page.wait_for("#referee[open] form")
