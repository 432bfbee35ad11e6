"""A's page stays open while B changes the sheet. Neither loses anything unseen."""

import pytest
from django.urls import reverse

from matches.models import Match, Role
from tests.core.helpers import make_sheet, visitor_by, write_conditions
from tests.games import NAMES

from .pages import Page
from .posts import correct, enter, fresh, paper, post, saved_lines, totals_by_name, tricks

TWO_DEALS = ["spades 8 5 3", "hearts 2 10 4"]


@pytest.fixture
def sheet(client):
    """sheet(*lines) gives the match, and B's browser."""

    def make(*lines, **rules):
        match = make_sheet(client, *lines, **rules)
        return match, visitor_by(match.links.get(role=Role.KEEP))

    return make


def notes(match):
    return [deal.note for deal in match.deals.all()]


@pytest.mark.parametrize("button", ["undo", "misdeal"])
def test_an_undo_takes_back_only_what_its_page_showed(client, sheet, button):
    match, b = sheet("spades 8 5 3", "hearts")
    page = Page.open(client, "page", match)
    enter(b, match, 2, "hearts 2 10 4")
    assert "Nothing was taken back" in page.press(button).html
    assert saved_lines(match) == TWO_DEALS


def test_an_undo_spares_tricks_that_were_corrected_and_a_note_that_was_added(client, sheet):
    match, b = sheet("spades 8 5 3")
    page = Page.open(client, "page", match)
    correct(b, match, 1, "spades 9 4 3")
    assert page.press("undo").status == 409
    enter(b, match, 2, "hearts")
    page = Page.open(client, "page", match)
    correct(b, match, 2, "hearts", note="Tea")
    page = page.press("misdeal")
    assert (page.status, notes(match)) == (409, ["", "Tea"])
    page.press("misdeal")
    assert saved_lines(match) == ["spades 9 4 3"]


def test_steps_go_through_when_something_else_has_changed(client, sheet):
    match, b = sheet("spades 8 5 3", "hearts")
    page = Page.open(client, "page", match)
    correct(b, match, 1, "spades 9 4 3", note="Recounted")
    page = page.press(**tricks(match, 2, 10, ""))
    assert saved_lines(match) == ["spades 9 4 3", "hearts 2 10 4"]
    correct(b, match, 1, "spades 9 4 3", note="Twice")
    page.press("undo")
    assert saved_lines(match) == ["spades 9 4 3", "hearts"]


@pytest.mark.parametrize(("first", "told"), [(0, False), (1, True)])
def test_tricks_that_meet_other_targets_are_saved_and_say_so(client, sheet, first, told):
    match, b = sheet("hearts")
    page = Page.open(client, "page", match)
    Page.open(b, "setup", match).press(first_announcer=first, name_0="Can")
    page = page.press(**tricks(match, 9, 4, ""))
    assert (saved_lines(match), "the new targets" in page.html) == (["hearts 9 4 3"], told)


def test_tricks_for_a_deal_that_was_called_a_misdeal_wait_for_a_decision(client, sheet):
    match, b = sheet("hearts")
    page = Page.open(client, "page", match)
    post(b, "undo", match)
    page = page.press(**tricks(match, 9, 4, ""))
    assert (page.status, saved_lines(match)) == (409, [])
    page.press("keep-mine")
    assert saved_lines(match) == ["hearts 9 4 3"]


def test_saving_mine_replaces_only_the_version_that_was_shown(client, sheet):
    match, b = sheet("hearts")
    page = Page.open(client, "page", match)
    enter(b, match, 1, "hearts 8 5 3")
    page = page.press(**tricks(match, 9, 4, ""))
    assert "Ayşe 0 +1 Mehmet 0 −1 Işıl 0 0" in page.words("conflict-form")
    correct(b, match, 1, "hearts 7 6 3")
    page = page.press("keep-mine")
    assert "7 / 6 / 3" in page.words("version-saved")
    page.press("keep-mine")
    assert saved_lines(match) == ["hearts 9 4 3"]


@pytest.mark.slow
def test_the_same_pas_from_two_phones_stands_once_and_a_further_one_counts(client, sheet):
    match, b = sheet(passes="unlimited")
    page = Page.open(client, "page", match)
    Page.open(b, "page", match).press("announce-pas")
    page = page.press("announce-pas")
    assert ("on the sheet only once" in page.html, saved_lines(match)) == (True, ["pas"])
    page.press("announce-pas")
    assert saved_lines(match) == ["pas", "pas"]


def test_a_step_for_an_ended_match_offers_to_reopen_it(client, sheet):
    match, b = sheet("hearts")
    page = Page.open(client, "page", match)
    post(b, "end", match)
    page = page.press(**tricks(match, 9, 4, ""))
    assert page.words("keep-mine") == "Reopen the match and save mine"
    page.press("keep-mine")
    assert (saved_lines(match), fresh(match).status) == (["hearts 9 4 3"], Match.Status.RUNNING)


@pytest.mark.parametrize(("line", "ended"), [("clubs", True), ("clubs 5 3 8", False)])
def test_a_match_ends_early_only_after_the_deals_that_were_shown(client, sheet, line, ended):
    match, b = sheet(*TWO_DEALS)
    page = Page.open(client, "end", match)
    enter(b, match, 3, line)
    page.press("end")
    assert fresh(match).is_over == ended


def test_a_note_is_added_to_the_numbers_that_another_keeper_corrected(client, sheet):
    match, b = sheet(*TWO_DEALS)
    page = Page.open(client, "correct", match, 2)
    correct(b, match, 2, "hearts 4 6 6")
    for _ in range(2):
        assert page.press(note="Tea").saved
    assert (saved_lines(match)[1], notes(match)) == ("hearts 4 6 6", ["", "Tea"])


def test_two_corrections_of_the_same_numbers_are_both_shown(client, sheet):
    match, b = sheet(*TWO_DEALS)
    page = Page.open(client, "correct", match, 2)
    correct(b, match, 2, "clubs 4 6 6", note="Tea")
    page = page.press(**tricks(match, 3, 9, ""))
    assert (page.status, saved_lines(match)[1]) == (409, "clubs 4 6 6")
    assert page.words("version-mine") == "On this device Tricks 3 / 9 / 4"
    assert page.words("version-saved") == "On the sheet Tricks 4 / 6 / 6"
    page.press("keep-mine").press("confirm")
    assert (saved_lines(match)[1], notes(match)) == ("clubs 3 9 4", ["", "Tea"])


def test_a_correction_of_a_deal_that_was_taken_back_is_kept_and_can_restore_it(client, sheet):
    match, b = sheet(*TWO_DEALS)
    page = Page.open(client, "correct", match, 2)
    for _ in range(2):
        post(b, "undo", match)
    page = page.press(note="Tea")
    assert "hearts Tricks 2 / 10 / 4" in page.words("version-mine")
    assert saved_lines(match) == TWO_DEALS[:1]
    page.press("keep-mine")
    assert (saved_lines(match), notes(match)) == (TWO_DEALS, ["", "Tea"])


def test_a_note_stays_with_its_pas_and_is_shown_before_the_pas_is_struck_out(client, sheet):
    match, b = sheet("pas")
    page = Page.open(client, "correct", match, 1)
    enter(b, match, 1, "hearts 8 5 3")
    striking = Page.open(b, "correct", match, 1)
    page.press(note="No ace")
    assert notes(match) == ["No ace", ""]
    assert "No ace" in striking.press(passes=0).words("version-saved")
    assert saved_lines(match) == ["pas", "hearts 8 5 3"]


def test_a_new_name_and_a_new_seating_order_both_hold(client, sheet):
    match, b = sheet(*TWO_DEALS)
    page = Page.open(client, "setup", match)
    Page.open(b, "setup", match).press(neighbour=2).press("confirm")
    reseated = totals_by_name(match)
    for _ in range(2):
        assert page.press(name_1="Memo").saved
    assert fresh(match).names == ("Ayşe", "Işıl", "Memo")
    assert saved_lines(match) == ["spades 8 3 5", "hearts 2 4 10"]
    assert totals_by_name(match)["Memo"] == reseated["Mehmet"]


def test_two_new_names_for_one_player_are_both_shown(client, sheet):
    match, b = sheet()
    page = Page.open(client, "setup", match)
    Page.open(b, "setup", match).press(name_1="Memo", neighbour=2, must_trump="on")
    page = page.press(name_1="Mehmet Ali")
    assert page.words("version-saved") == "On the sheet Name Memo"
    page.press("keep-mine")
    assert (fresh(match).names, fresh(match).must_trump) == (("Ayşe", "Işıl", "Mehmet Ali"), True)


def test_two_players_cannot_be_given_one_name_from_two_phones(client, sheet):
    match, b = sheet()
    page = Page.open(client, "setup", match)
    Page.open(b, "setup", match).press(name_2="Can")
    assert "Two players are called Can." in page.press(name_1="Can").html
    assert fresh(match).names == (*NAMES[:2], "Can")


@pytest.mark.parametrize(
    ("choice", "first"), [("saved", "clubs 7 6 3"), ("instead of {}", "spades 8 5 3")]
)
def test_a_paper_row_and_a_deal_entered_meanwhile_are_both_shown(client, sheet, choice, first):
    match, b = sheet()
    page = Page.open(client, "paper", match)
    enter(b, match, 1, "clubs 7 6 3")
    for typed in (paper(*TWO_DEALS), {}):
        page = page.press(**typed)
        assert all(numbers in page.html for numbers in ("8 / 5 / 3", "7 / 6 / 3"))
        assert saved_lines(match) == ["clubs 7 6 3"]
    key = "clubs {}:7 {}:6 {}:3".format(*(seat.pk for seat in match.seats.all()))
    page = page.press(**{"keep-1": choice.format(key)})
    assert page.saved or page.press("confirm", **{"keep-1": choice.format(key)}).saved
    assert saved_lines(match) == [first, TWO_DEALS[1]]


def test_paper_rows_that_agree_with_another_phone_stay_with_their_players(client, sheet):
    match, b = sheet()
    page = Page.open(client, "paper", match)
    enter(b, match, 1, "spades 8 5 3")
    Page.open(b, "setup", match).press(neighbour=2).press("confirm")
    assert page.press(**paper(*TWO_DEALS)).saved
    assert saved_lines(match) == ["spades 8 3 5", "hearts 2 4 10"]


def test_a_paper_sheet_outlasts_the_end_of_its_match(client, sheet):
    match, b = sheet()
    page = Page.open(client, "paper", match)
    post(b, "end", match)
    page = page.press(**paper(*TWO_DEALS))
    assert page.words("save") == "Reopen the match and save mine"
    page.press()
    assert saved_lines(match) == TWO_DEALS


def test_two_answers_to_who_announced_first_are_both_shown(client, sheet):
    match, b = sheet()
    page = Page.open(client, "paper", match)
    Page.open(b, "setup", match).press(first_announcer=1)
    page = page.press(first=match.seats.get(index=2).pk, **paper(*TWO_DEALS))
    assert "Another device says that Mehmet called first." in page.html
    page.press()
    assert (fresh(match).first_announcer, saved_lines(match)) == (2, TWO_DEALS)


def test_forms_that_do_not_say_what_they_saw_replace_nothing(client, sheet):
    match, b = sheet()
    enter(b, match, 1, "clubs 7 6 3")
    old = {"seen": ""}
    assert (
        client.post(reverse("sheet:undo", args=[match.pk]), write_conditions(match)).status_code
        == 409
    )
    assert enter(client, match, 1, "spades 8 5 3", insist="on").status_code == 409
    assert "7 / 6 / 3" in correct(client, match, 1, "clubs 8 5 3", **old).text
    reply = post(client, "paper", match, numbers="tricks", **paper(*TWO_DEALS), **old)
    assert "7 / 6 / 3" in reply.text
    assert saved_lines(match) == ["clubs 7 6 3"]


def test_a_pas_without_a_count_is_asked_about_only_if_it_may_be_a_second(client, sheet):
    match, b = sheet("spades 8 5 3", passes="unlimited")
    correct(b, match, 1, "spades 8 5 3", note="Tea")
    assert [enter(client, match, 2, "pas").status_code for _ in "12"] == [200, 409]
    assert saved_lines(match) == ["spades 8 5 3", "pas"]
