import pytest
from django.test import Client

from matches.models import Match, Role
from tests.core.helpers import make_sheet, visitor_by, write_conditions

from .pages import Page
from .posts import WHOLE_MATCH, enter, fresh, post, saved_lines, text_of

WRITES = ("enter", "undo", "setup", "paper", "end", "reopen", "rematch")


@pytest.mark.parametrize("line", ["spades 9 4 -", "spades 9 - 3", "spades - 4 3", "spades 9 4 3"])
def test_any_two_players_tricks_give_the_third(client, line):
    match = make_sheet(client, "spades")
    enter(client, match, 1, line)
    assert saved_lines(match) == ["spades 9 4 3"]


@pytest.mark.parametrize(
    ("before", "number", "line", "refusal"),
    [
        (["spades"], 1, "spades 9 4 4", "these add up to 17"),
        (["spades"], 1, "spades 9 - -", "at least two players"),
        (["spades"], 1, "spades nine 4 -", "at least two players"),
        (["pas", *WHOLE_MATCH[:3]], 4, "pas", "Ayşe already passed in deal 1"),
        (WHOLE_MATCH[:3], 4, "clubs", "Ayşe already called clubs in deal 1"),
        ([], 1, "pas 8 5 3", "A pass has no tricks"),
        ([], 2, "clubs", "Deal 1 has to be entered first."),
        ([], 1, "stars", "cannot be called in this match"),
    ],
)
def test_a_bad_step_changes_nothing_and_is_explained(client, before, number, line, refusal):
    match = make_sheet(client, *before)
    reply = enter(client, match, number, line)
    assert reply.status_code == 422
    assert refusal in reply.text
    assert (saved_lines(match), fresh(match).version) == (before, match.version)


@pytest.mark.parametrize("line", ["pas", "spades", "spades 9 4 3"])
def test_what_the_sheet_says_already_stands_once(client, line):
    match = make_sheet(client, line)
    assert "on the sheet only once" in enter(client, match, 1, line).text
    assert (saved_lines(match), fresh(match).version) == ([line], match.version)


def test_a_repeated_request_acts_once(client):
    match = make_sheet(client, passes="unlimited")
    twice = write_conditions(match)
    assert [enter(client, match, 1, "pas", **twice).status_code for _ in range(2)] == [200, 200]
    assert saved_lines(match) == ["pas"]


def test_of_two_keepers_one_wins_and_the_other_sees_both_and_may_overwrite(client):
    match = make_sheet(client, "spades")
    other, seen = visitor_by(match.links.get(role=Role.KEEP)), write_conditions(match)
    enter(client, match, 1, "spades 9 4 -")
    reply = enter(other, match, 1, "spades 8 5 -", **seen)
    assert reply.status_code == 409
    assert all(tricks in reply.text for tricks in ("8 / 5 / 3", "9 / 4 / 3"))
    assert saved_lines(match) == ["spades 9 4 3"]
    Page(other, reply, "").press("keep-mine")
    assert saved_lines(match) == ["spades 8 5 3"]
    assert match.deals.get().was_tricks == [9, 4, 3]


def test_a_step_for_a_past_deal_never_lands_in_the_next(client):
    match = make_sheet(client, "spades 9 4 3")
    assert enter(client, match, 1, "hearts").status_code == 409
    assert saved_lines(match) == ["spades 9 4 3"]


def test_undo_takes_back_one_step_at_a_time(client):
    match = make_sheet(client, "pas", "spades 9 4 3")
    for left in (["pas", "spades"], ["pas"], []):
        assert "taken back" in post(client, "undo", match).text
        assert saved_lines(match) == left
    assert "nothing to undo" in post(client, "undo", match).text


def test_undoing_the_last_deal_reopens_the_match(client):
    match = make_sheet(client, *WHOLE_MATCH)
    post(client, "undo", match)
    assert fresh(match).status == Match.Status.RUNNING


def test_draws_are_told_in_order_before_and_after_the_announcement(client):
    match = make_sheet(client, "spades 5 7 4")
    draws = ["Mehmet draws 2 cards from Ayşe.", "Işıl draws 1 card from Ayşe."]
    for aside in ("Unless no trump is called.", "After the kitty"):
        page = text_of(client, match)
        assert page.index(draws[0]) < page.index(draws[1]) < page.index(aside)
        enter(client, match, 2, "hearts")


def test_no_trump_cancels_the_draws(client):
    page = text_of(client, make_sheet(client, "spades 5 7 4", "no-trump"))
    assert "<p>No trump cancels the draws.</p>" in page
    assert "Mehmet draws" not in page


@pytest.mark.parametrize("route", WRITES)
def test_neither_a_watcher_nor_a_stranger_can_write(client, route):
    match = make_sheet(client, "spades")
    watcher = visitor_by(match.links.get(role=Role.WATCH))
    assert post(watcher, route, match).status_code == 403
    assert post(Client(), route, match).status_code == 404
    assert fresh(match).version == match.version


def test_a_watcher_is_never_sent_the_keepers_link(client):
    match = make_sheet(client)
    watcher = visitor_by(match.links.get(role=Role.WATCH))
    assert match.links.get(role=Role.KEEP).token not in text_of(watcher, match)
    assert post(watcher, "correct", match, 1).status_code == 403


def test_with_only_no_trump_left_no_draws_are_promised(client):
    page = text_of(client, make_sheet(client, *WHOLE_MATCH[:12]))
    assert "Only no trump is left, so nobody draws." in page
    assert "Ayşe draws" not in page
    assert "Ayşe draws" in text_of(client, make_sheet(client, *WHOLE_MATCH[:11]))


def test_the_latest_line_comes_first_with_the_totals_after_it(client):
    page = Page.open(client, "page", make_sheet(client, "spades 9 4 3", "hearts 5 7 4"))
    second, first = "2 hearts Mehmet +2 Total +3", "1 spades Ayşe +1 Total +1"
    assert page.words("lines").index(second) < page.words("lines").index(first)
