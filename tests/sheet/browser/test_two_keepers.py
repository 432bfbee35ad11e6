"""Two phones on one sheet, one of them on a bad line."""

import pytest
from playwright.sync_api import expect

from matches.models import Role
from tests.browser.checks import assert_accessible
from tests.browser.clock import stop_clock
from tests.core.helpers import visitor_by
from tests.sheet.posts import correct, enter, post, saved_lines

from .taps import ask_for_news, expect_saved, key_in, open_sheet, play_deal, tap

FIRST = "spades 8 5 3"


def other_keeper(match):
    return visitor_by(match.links.get(role=Role.KEEP))


@pytest.mark.parametrize("meanwhile", [["hearts"], ["hearts 3 8 5", "clubs 5 3 8", "clubs 9 4 3"]])
def test_an_announcement_and_its_undo_on_a_hanging_line_leave_the_others_deals(phone, meanwhile):
    match = open_sheet(stop_clock(phone), FIRST)
    other, hanging = other_keeper(match), []
    phone.route("**/enter/", lambda route: hanging.append(route), times=1)
    for button in ("#announce-hearts", "#undo"):
        phone.click(button)
        phone.clock.fast_forward(1000)
        phone.wait_for_selector("#sheet:not([aria-busy])")
    for number, line in enumerate(meanwhile, 2):
        enter(other, match, number, line)
    hanging[0].continue_()
    expect(phone.locator("#notices")).to_contain_text("on the sheet only once")
    expect_saved(phone, match, FIRST, *meanwhile)


@pytest.mark.parametrize("button", ["#misdeal", "#undo"])
def test_taking_back_a_half_made_entry_leaves_the_deal_that_another_saved(phone, button):
    match = open_sheet(phone, "spades")
    key_in(phone, 9)
    enter(other_keeper(match), match, 1, FIRST)
    ask_for_news(phone)
    expect(phone.locator("#held")).to_contain_text("Another device")
    tap(phone, button)
    expect(phone.locator("#ask-announcement")).to_contain_text("Mehmet")
    expect_saved(phone, match, FIRST)
    expect(phone.locator("#notices")).to_be_empty()


def test_unsaved_deals_pass_a_note_and_reopen_a_match_that_was_ended(phone):
    match = open_sheet(phone, FIRST)
    other = other_keeper(match)
    phone.context.set_offline(True)
    play_deal(phone, "hearts", 8, 5)
    correct(other, match, 1, FIRST, note="Tea")
    phone.context.set_offline(False)
    expect_saved(phone, match, FIRST, "hearts 3 8 5")

    phone.context.set_offline(True)
    play_deal(phone, "hearts", 8, 5)
    play_deal(phone, "hearts", 8, 5)
    post(other, "end", match)
    phone.context.set_offline(False)
    expect(phone.locator("#keep-mine")).to_have_text("Reopen the match and save mine")
    tap(phone, "#keep-mine")
    expect_saved(phone, match, FIRST, "hearts 3 8 5", "hearts 5 3 8", "hearts 8 5 3")


def test_a_misdeal_that_waited_reopens_the_match_too(phone):
    match = open_sheet(phone, "spades")
    phone.context.set_offline(True)
    tap(phone, "#misdeal")
    tap(phone, "#announce-pas")
    play_deal(phone, "clubs", 8, 5)
    post(other_keeper(match), "end", match)
    phone.context.set_offline(False)
    tap(phone, "#keep-mine")
    expect_saved(phone, match, "pas", "clubs 8 5 3")
    expect(phone.locator("#notices")).to_be_empty()
    assert not match.deals.filter(corrected=True).exists()


def test_the_same_pas_offline_and_online_is_saved_once(phone):
    match = open_sheet(phone, "pas", passes="unlimited")
    phone.context.set_offline(True)
    tap(phone, "#announce-pas")
    tap(phone, "#announce-hearts")
    enter(other_keeper(match), match, 1, "pas")
    phone.context.set_offline(False)
    expect_saved(phone, match, "pas", "pas", "hearts")


def test_a_refused_correction_shows_both_versions_and_back_leads_to_the_sheet(phone):
    match = open_sheet(phone, FIRST)
    phone.click("#row-0")
    phone.wait_for_url("**/deal/1/")
    key_in(phone, 9, 4)
    expect(phone.locator("#totals-preview tbody tr").first).to_have_text("Ayşe 0 +1")
    correct(other_keeper(match), match, 1, "spades 4 6 6")
    phone.click("#save")
    expect(phone.locator("#version-saved")).to_contain_text("4 / 6 / 6")
    expect(phone.locator("#totals-preview tbody tr").first).to_have_text("Ayşe −4 +1")
    assert_accessible(phone)
    phone.click("#keep-mine")
    expect(phone.locator("#notices")).to_contain_text("Deal 1 now scores +1 / −1 / 0.")
    phone.go_back()
    expect(phone.locator("#title")).to_have_text("Deal 2 of 15")
    assert saved_lines(match) == ["spades 9 4 3"]


def test_a_refused_entry_is_mended_and_those_after_it_follow(phone):
    match = open_sheet(phone, FIRST, "clubs 3 8 5", "clubs 5 3 8")
    phone.context.set_offline(True)
    play_deal(phone, "clubs", 8, 5)
    play_deal(phone, "hearts", 8, 5)
    correct(other_keeper(match), match, 1, "clubs 8 5 3")
    phone.context.set_offline(False)
    expect(phone.locator("#conflict")).to_contain_text("Ayşe already called clubs in deal 1.")
    expect(phone.locator(".unsaved li")).to_have_count(2)
    tap(phone, "#conflict #announce-spades")
    clubs = ("clubs 8 5 3", "clubs 3 8 5", "clubs 5 3 8")
    expect_saved(phone, match, *clubs, "spades 8 5 3", "hearts 3 8 5")


def test_a_match_that_moved_on_shows_both_and_drops_nothing(phone):
    match = open_sheet(phone)
    other = other_keeper(match)
    phone.context.set_offline(True)
    for announcement in ("spades", "hearts", "clubs"):
        play_deal(phone, announcement, 8, 5)
    enter(other, match, 1, "spades 8 5 3")
    enter(other, match, 2, "diamonds 3 9 4")

    phone.context.set_offline(False)
    expect(phone.locator("#version-mine")).to_contain_text("hearts 3 / 8 / 5")
    expect(phone.locator("#version-saved")).to_contain_text("diamonds 3 / 9 / 4")
    phone.reload()
    tap(phone, "#discard-mine")
    expect_saved(phone, match, "spades 8 5 3", "diamonds 3 9 4", "clubs 5 3 8")


def test_a_discarded_deal_is_entered_again_before_those_that_wait(phone):
    match = open_sheet(phone)
    other = other_keeper(match)
    phone.context.set_offline(True)
    play_deal(phone, "spades", 8, 5)
    play_deal(phone, "hearts", 8, 5)
    enter(other, match, 1, "clubs")
    phone.context.set_offline(False)
    tap(phone, "#discard-mine")
    expect(phone.locator("#conflict")).to_contain_text("Deal 1 has to be entered first.")
    key_in(phone, 9, 4)
    tap(phone, "#save")
    expect_saved(phone, match, "clubs 9 4 3", "hearts 3 8 5")
