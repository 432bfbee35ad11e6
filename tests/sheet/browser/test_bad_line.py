"""A line that hangs, drops or ends at a gateway, with the service worker on."""

import pytest
from playwright.sync_api import expect

from matches.models import Match, Role
from tests.browser.checks import assert_accessible
from tests.browser.relay import Line
from tests.core.helpers import visitor_by
from tests.sheet.posts import correct, enter, post, saved_lines

from .taps import (
    ask,
    expect_dead_line_announced,
    expect_saved,
    expect_totals,
    open_sheet,
    play_deal,
    tap,
    wait_for_offline_copy,
)

FIRST = "spades 9 4 3"


@pytest.fixture
def phone(new_relayed_phone):
    return new_relayed_phone()


@pytest.fixture
def match(phone):
    """Its first deal was saved after the offline copy was made."""
    match = open_sheet(phone)
    wait_for_offline_copy(phone)
    play_deal(phone, "spades", 9, 4)
    expect_saved(phone, match, FIRST)
    return match


@pytest.fixture
def other(match):
    return visitor_by(match.links.get(role=Role.KEEP))


@pytest.mark.parametrize("line", [Line.HANGS, Line.DROPS, Line.BAD_GATEWAY])
def test_a_dead_line_is_announced_and_the_deals_stay(phone, match, other, line):
    phone.relay.line = line
    for _ in ("as it was open", "after a reload"):
        expect_dead_line_announced(phone)
        expect(phone.locator("#title")).to_have_text("Deal 2 of 15")
        expect_totals(phone, "+1", "−1", "0")
        ask(phone, "Must I?")
        expect(phone.get_by_text("How does the kitty go?")).to_be_visible()
        expect(phone.locator("#connection")).to_contain_text("No connection")
        phone.reload(wait_until="domcontentloaded")
    enter(other, match, 2, "hearts 3 8 5")
    phone.relay.line = Line.GOOD
    expect(phone.locator("#title")).to_have_text("Deal 3 of 15")
    expect(phone.locator("#connection")).to_be_empty()


def test_a_waiting_deal_goes_as_soon_as_it_fits(phone, match, other):
    phone.relay.line = Line.DROPS
    play_deal(phone, "hearts", 8, 5)
    post(other, "undo", match)
    phone.relay.line = Line.GOOD
    expect(phone.locator("#conflict")).to_contain_text("Deal 1 has to be entered first.")
    enter(other, match, 1, "spades 8 5 3")
    expect_saved(phone, match, "spades 8 5 3", "hearts 3 8 5")


def test_a_conflict_follows_the_sheet(phone, match, other):
    phone.relay.line = Line.DROPS
    play_deal(phone, "hearts", 8, 5)
    enter(other, match, 2, "hearts 4 8 4")
    phone.relay.line = Line.GOOD
    expect(phone.locator("#version-saved")).to_contain_text("4 / 8 / 4")
    # Between these two writes the waiting deal would fit, and go.
    phone.relay.line = Line.DROPS
    post(other, "undo", match)
    enter(other, match, 2, "hearts 5 8 3")
    phone.relay.line = Line.GOOD
    expect(phone.locator("#version-saved")).to_contain_text("5 / 8 / 3")
    tap(phone, "#keep-mine")
    expect_saved(phone, match, FIRST, "hearts 3 8 5")


def test_the_kept_home_marks_waiting_deals_sends_them_and_gives_way_to_the_real_one(phone, match):
    phone.relay.line = Line.HANGS
    play_deal(phone, "hearts", 9, 4)
    phone.get_by_role("link", name="Back").click()
    phone.wait_for_selector("html[data-kept-page]")
    tile = phone.locator(".tile--resume")
    expect(tile.locator("small")).to_have_text(["Deal 3 of 15 · +1 / 0 / −1", "Not yet saved"])
    expect(phone.locator("#connection")).to_contain_text("Trying again")
    phone.relay.line = Line.GOOD
    phone.wait_for_selector("html:not([data-kept-page])")
    expect(tile.locator("small")).to_have_text(["Deal 3 of 15 · +1 / 0 / −1"])
    assert saved_lines(match) == [FIRST, "hearts 3 9 4"]


def test_home_marks_waiting_deals_until_it_has_sent_them(new_phone):
    phone = new_phone()
    match = open_sheet(phone, FIRST)
    phone.route("**/enter/", lambda route: route.abort())
    play_deal(phone, "hearts", 9, 4)
    phone.goto("/")
    tile = phone.locator(".tile--resume")
    expect(tile.locator("small")).to_have_text(["Deal 3 of 15 · +1 / 0 / −1", "Not yet saved"])
    assert_accessible(phone)
    phone.unroute_all(behavior="wait")
    expect(tile.locator("small")).to_have_text(["Deal 3 of 15 · +1 / 0 / −1"])
    assert saved_lines(match) == [FIRST, "hearts 3 9 4"]


def test_home_leads_to_a_refused_deal_of_an_ended_match_and_sends_it_once_it_fits(new_phone):
    phone = new_phone()
    match = open_sheet(phone, FIRST)
    other = visitor_by(match.links.get(role=Role.KEEP))
    phone.route("**/enter/", lambda route: route.abort())
    play_deal(phone, "hearts", 9, 4)
    phone.goto("/health/")
    # Version 1.0 kept no list of sheets beside its outboxes.
    phone.evaluate("delete localStorage['batak.kept-sheets']")
    phone.unroute_all(behavior="wait")
    post(other, "end", match)
    phone.goto("/")
    tile = phone.locator(f".tile--resume[href='{match.get_absolute_url()}']")
    expect(tile).to_contain_text("What you typed is not saved")
    post(other, "reopen", match)
    expect(tile.locator("small")).to_have_text(["Deal 3 of 15 · +1 / 0 / −1"])
    assert saved_lines(match) == [FIRST, "hearts 3 9 4"]


def test_home_offers_no_way_to_a_deleted_sheet(new_phone):
    phone = new_phone()
    match = open_sheet(phone, FIRST)
    phone.route("**/enter/", lambda route: route.abort())
    play_deal(phone, "hearts", 9, 4)
    match.delete()
    phone.goto("/")
    phone.wait_for_selector("html[data-kept-sheets]")
    expect(phone.locator(".tile--resume")).to_have_count(0)


def test_a_warning_about_what_home_has_sent_is_shown_once_on_the_sheet(new_phone):
    phone = new_phone()
    match = open_sheet(phone, "spades")
    phone.context.set_offline(True)
    tap(phone, "#misdeal")
    phone.goto("about:blank")
    enter(visitor_by(match.links.get(role=Role.KEEP)), match, 1, FIRST)
    phone.context.set_offline(False)
    phone.goto("/")
    phone.wait_for_selector("html[data-kept-sheets]")
    expect(phone.locator(".tile--resume small")).to_have_text(["Deal 2 of 15 · +1 / −1 / 0"])
    phone.click(".tile--resume")
    expect(phone.locator("#notices")).to_contain_text("Nothing was taken back")
    phone.reload()
    expect(phone.locator("#notices")).to_be_empty()


def test_a_second_tab_keeps_a_deal_that_the_first_has_saved(new_phone):
    phone = new_phone()
    match = open_sheet(phone)
    second = phone.context.new_page()
    second.route("**/?seen=*", lambda route: route.abort())
    second.route("**/enter/", lambda route: route.abort())
    second.goto(match.get_absolute_url())
    second.route(f"**{match.get_absolute_url()}", lambda route: route.abort())
    play_deal(phone, "spades", 9, 4)
    expect_saved(phone, match, FIRST)
    expect(second.locator("#lines tbody")).to_contain_text("9 tricks")


def test_a_database_that_was_put_back_wins_over_what_the_phone_has_kept(phone, match, other):
    version = Match.objects.get().version
    phone.goto("/health/")
    correct(other, match, 1, FIRST, note="From the backup")
    Match.objects.update(version=version - 1)
    phone.goto(match.get_absolute_url())
    expect(phone.locator("#lines")).to_contain_text("From the backup")
