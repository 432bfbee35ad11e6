"""With the network cut, or a reply lost, every entry is saved exactly once or shown."""

import pytest
from playwright.sync_api import expect

from matches.actions.ledger import Kept, store_entries
from matches.actions.writing import writing
from matches.models import Role
from tests.games import standings_after
from tests.web.sheet.posts import WHOLE_MATCH, saved_lines

from .sheet_taps import expect_saved, expect_totals, join, key_in, play_deal, start_match, tap

WRITES = "**/enter/"


@pytest.fixture
def match(phone):
    # As on a home network, where pages come over plain HTTP.
    phone.add_init_script("delete Crypto.prototype.randomUUID")
    return start_match(phone)


def lose_replies(page):
    def save_and_drop(route):
        route.fetch()
        route.abort()

    page.route(WRITES, save_and_drop)


def test_deals_entered_offline_outlast_a_reload_and_are_saved_in_order(new_phone):
    page = new_phone(service_workers="allow")
    match = start_match(page)
    page.wait_for_selector("html[data-offline-copy]")
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    play_deal(page, "spades", 9, 4)
    expect_saved(page, match, "spades 9 4 3")

    page.context.set_offline(True)
    page.reload()
    tap(page, "#announce-pas")
    play_deal(page, "hearts", 7, 4)
    page.goto("/")
    page.click(".tile--resume")
    play_deal(page, "no-trump", 8, 5)
    expect(page.locator("#title")).to_have_text("Deal 4 of 15")
    expect(page.locator(".unsaved li")).to_have_count(3)
    expect_totals(page, "+3", "−2", "−1")
    page.get_by_role("link", name="Kupon").click()
    expect(page.get_by_role("dialog")).to_contain_text("The kupon")
    assert saved_lines(match) == ["spades 9 4 3"]

    # The token on the copied page now belongs to no cookie.
    page.context.clear_cookies(name="csrftoken")
    page.context.set_offline(False)
    expect_saved(page, match, "spades 9 4 3", "pas", "hearts 5 7 4", "no-trump 5 3 8")


def test_a_step_whose_reply_was_lost_is_saved_once(phone, match):
    lose_replies(phone)
    tap(phone, "#announce-pas")
    play_deal(phone, "spades", 9, 4)
    phone.reload()
    expect(phone.locator(".unsaved li")).to_have_count(2)
    assert saved_lines(match) == ["pas"]
    phone.unroute_all(behavior="wait")
    expect_saved(phone, match, "pas", "spades 9 4 3")
    expect(phone.locator("#notices")).to_be_empty()


def test_a_step_whose_reply_was_lost_can_be_undone(phone, match):
    lose_replies(phone)
    tap(phone, "#announce-spades")
    tap(phone, "#undo")
    play_deal(phone, "hearts", 9, 4)
    phone.unroute_all(behavior="wait")
    expect_saved(phone, match, "hearts 9 4 3")


def test_a_misdeal_offline_frees_a_saved_announcement(phone, match):
    tap(phone, "#announce-spades")
    expect_saved(phone, match, "spades")
    phone.context.set_offline(True)
    tap(phone, "#misdeal")
    tap(phone, "#announce-pas")
    play_deal(phone, "spades", 9, 4)
    phone.context.set_offline(False)
    expect_saved(phone, match, "pas", "spades 9 4 3")


def test_the_last_deal_can_be_entered_offline(phone, match):
    with writing(match.pk) as write:
        store_entries(
            write.match, [Kept(line) for line in standings_after(*WHOLE_MATCH[:14]).lines]
        )
    expect(phone.locator("#title")).to_have_text("Deal 15 of 15")
    phone.context.set_offline(True)
    play_deal(phone, "no-trump", 0, 16)
    expect(phone.locator("#question")).to_contain_text("That was the last deal.")
    phone.context.set_offline(False)
    expect(phone.locator(".placing--first")).to_contain_text("Ayşe")
    expect_saved(phone, match, *WHOLE_MATCH)


def test_a_refused_entry_is_mended_and_those_after_it_follow(phone, match):
    phone.context.set_offline(True)
    for announcement in ("clubs", "clubs", "clubs", "clubs", "hearts"):
        play_deal(phone, announcement, 8, 5)
    phone.context.set_offline(False)
    expect(phone.locator("#conflict")).to_contain_text("Ayşe already announced clubs in deal 1.")
    expect(phone.locator(".unsaved li")).to_have_count(2)
    tap(phone, "#conflict #announce-spades")
    clubs = ("clubs 8 5 3", "clubs 3 8 5", "clubs 5 3 8")
    expect_saved(phone, match, *clubs, "spades 8 5 3", "hearts 3 8 5")


def test_a_match_that_moved_on_shows_both_and_drops_nothing(phone, match, new_phone):
    other = join(new_phone(), match, Role.KEEP)
    phone.context.set_offline(True)
    for announcement in ("spades", "hearts", "clubs"):
        play_deal(phone, announcement, 8, 5)
    play_deal(other, "spades", 8, 5)
    play_deal(other, "diamonds", 9, 4)
    expect_saved(other, match, "spades 8 5 3", "diamonds 3 9 4")

    phone.context.set_offline(False)
    expect(phone.locator("#version-mine")).to_contain_text("hearts 3 / 8 / 5")
    expect(phone.locator("#version-saved")).to_contain_text("diamonds 3 / 9 / 4")
    phone.reload()
    tap(phone, "#discard-mine")
    expect_saved(phone, match, "spades 8 5 3", "diamonds 3 9 4", "clubs 5 3 8")


def test_a_discarded_deal_is_entered_again_before_those_that_wait(phone, match, new_phone):
    other = join(new_phone(), match, Role.KEEP)
    phone.context.set_offline(True)
    play_deal(phone, "spades", 8, 5)
    play_deal(phone, "hearts", 8, 5)
    tap(other, "#announce-clubs")
    expect_saved(other, match, "clubs")
    phone.context.set_offline(False)
    tap(phone, "#discard-mine")
    expect(phone.locator("#conflict")).to_contain_text("Deal 1 has to be entered first.")
    key_in(phone, 9, 4)
    tap(phone, "#save")
    expect_saved(phone, match, "clubs 9 4 3", "hearts 3 8 5")


def test_entries_for_a_deleted_match_stay_in_view(phone, match):
    phone.context.set_offline(True)
    play_deal(phone, "spades", 9, 4)
    match.delete()
    phone.context.set_offline(False)
    expect(phone.locator("#conflict")).to_contain_text("can no longer save")
    expect(phone.locator(".unsaved li")).to_contain_text("Spades")
