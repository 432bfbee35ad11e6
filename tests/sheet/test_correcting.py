from random import Random

import pytest

from matches.core.people import known_names
from matches.core.storage.deals import StoredEntry, load_entries, store_entries
from matches.core.storage.writing import writing
from matches.models import DrawEntitlement
from matches.rules import Phase
from matches.rules.replay import Played
from tests.core.helpers import make_sheet, notebook_of
from tests.games import NAMES, random_match

from .pages import Page
from .posts import (
    WHOLE_MATCH,
    correct,
    enter,
    fresh,
    line_fields,
    post,
    saved_lines,
    text_of,
    totals_by_name,
    tricks,
)

FOUR_DEALS = ["spades 8 5 3", "clubs 3 8 5", "clubs 5 3 8", "hearts 9 4 3"]


def setup(client, match, names=NAMES, **fields):
    usual = {"neighbour": 1, "first_announcer": 0, "passes": "once", "must_beat": "never"}
    named = {f"name_{seat}": name for seat, name in enumerate(names)}
    return post(client, "setup", match, **{**usual, **named, **fields})


def test_corrected_tricks_change_totals_and_later_draws_and_say_so(client):
    match = make_sheet(client, "spades 5 3 8", "hearts 8 5 3", "clubs 3 8 5", first=2)
    page = correct(client, match, 2, "hearts 6 3 7").text
    assert saved_lines(match) == ["spades 5 3 8", "hearts 6 3 7", "clubs 3 8 5"]
    assert [seat.total for seat in match.seats.all()] == [-2, -2, 4]
    draws = DrawEntitlement.objects.filter(deal__number=3).values_list("by", "source", "cards")
    assert set(draws) == {(2, 0, 2), (2, 1, 2)}
    assert "Deal 2 now scores −2 / −2 / +4." in page
    assert "The draws of deal 3 have already been made" in page
    assert "hearts 8 / 5 / 3</del>" in page


@pytest.mark.parametrize(
    ("after", "told"), [([], "deal 2 are now"), (["hearts"], "deal 2 may already have been made")]
)
def test_draws_that_may_be_still_to_come_are_told_as_such(client, after, told):
    match = make_sheet(client, "spades 8 5 3", *after)
    assert told in correct(client, match, 1, "spades 9 4 3").text


def test_a_line_shows_what_was_first_written_until_it_says_that_again(client):
    match = make_sheet(client, "spades 8 5 3")
    correct(client, match, 1, "hearts 8 5 3")
    assert "spades 8 / 5 / 3</del>" in correct(client, match, 1, "clubs 9 4 3").text
    assert "<del>" not in correct(client, match, 1, "spades 8 5 3").text


def test_a_note_alone_is_no_correction(client):
    match = make_sheet(client, "spades 8 5 3")
    assert "Tea &lt;spilt&gt;" in correct(client, match, 1, "spades 8 5 3", note="Tea <spilt>").text
    assert not match.deals.get().corrected


def test_a_clash_is_refused_with_its_deal_and_the_two_can_be_swapped(client):
    match = make_sheet(client, *FOUR_DEALS)
    reply = correct(client, match, 1, "hearts 8 5 3")
    assert reply.status_code == 422
    assert "Ayşe already called hearts in deal 4." in reply.text
    assert "deal 1 is hearts and deal 4 is spades" in reply.text
    assert saved_lines(match) == FOUR_DEALS
    correct(client, match, 1, "hearts 8 5 3", swap="4")
    assert saved_lines(match) == ["hearts 8 5 3", *FOUR_DEALS[1:3], "spades 9 4 3"]
    assert [deal.number for deal in match.deals.filter(corrected=True)] == [1, 4]


def test_a_pas_can_be_added_moved_and_removed(client):
    match = make_sheet(client, "pas", *FOUR_DEALS)
    assert "already passed in deal 1" in correct(client, match, 4, FOUR_DEALS[3], 1).text
    page = correct(client, match, 4, FOUR_DEALS[3], 1, swap="1").text
    assert saved_lines(match) == [*FOUR_DEALS[:3], "pas", FOUR_DEALS[3]]
    assert all(mark in page for mark in ("a pass was struck out", "Added in a correction."))
    correct(client, match, 4, FOUR_DEALS[3], 0)
    assert saved_lines(match) == FOUR_DEALS


def test_a_form_without_the_totals_field_is_asked_about_new_scores_too(client):
    match = make_sheet(client, "spades 8 5 3")
    page = Page.open(client, "correct", match, 1).press(totals=None, **tricks(match, 9, 4, 3))
    assert "confirm" in page.buttons
    assert saved_lines(match) == ["spades 8 5 3"]


def test_a_correction_with_a_damaged_token_is_refused_and_kept(client):
    match = make_sheet(client, "spades 8 5 3")
    enter(client, match, 2, "hearts")
    reply = correct(client, match, 1, "spades 9 4 3", note="Recounted", seen="damaged")
    assert reply.status_code == 409
    assert 'value="Recounted"' in reply.text
    assert saved_lines(match) == ["spades 8 5 3", "hearts"]


def test_correcting_a_finished_match_changes_its_places(client):
    match = make_sheet(client, *WHOLE_MATCH)
    correct(client, match, 15, "no-trump 15 0 1")
    assert [seat.place for seat in match.seats.all()] == [1, 3, 2]


def test_a_correction_shows_old_and_new_totals_first(client):
    match = make_sheet(client, *FOUR_DEALS)
    page = Page.open(client, "correct", match, 1).press(**tricks(match, 6, 7, ""))
    assert "Ayşe +1 −1 Mehmet −1 +1 Işıl 0 0" in page.words("totals-change")
    assert saved_lines(match) == FOUR_DEALS
    page = page.press("confirm", **tricks(match, 5, 8, ""))
    assert "Ayşe +1 −2 Mehmet −1 +2" in page.words("totals-change")
    page.press("confirm")
    assert saved_lines(match)[0] == "spades 5 8 3"


def test_a_swap_that_changes_the_totals_too_asks_each_question_once(client):
    match = make_sheet(client, *FOUR_DEALS)
    typed = line_fields(match, "spades 7 6 3")
    Page.open(client, "correct", match, 4).press(**typed).press("swap").press("confirm")
    assert saved_lines(match) == ["hearts 8 5 3", *FOUR_DEALS[1:3], "spades 7 6 3"]


def test_the_note_on_a_pas_can_be_edited_after_the_trump_and_moves_with_its_pas(client):
    match = make_sheet(client, "pas")
    Page.open(client, "correct", match, 1).press(note="No ace")
    for number, line in enumerate(FOUR_DEALS, 1):
        enter(client, match, number, line)
    page = Page.open(client, "correct", match, 1)
    assert page.fields_of("save")["pas-note-0"] == "No ace"
    page.press(note="Tea", **{"pas-note-0": "No king"})
    Page.open(client, "correct", match, 4).press(passes=1).press("swap")
    assert [deal.note for deal in match.deals.all()] == ["Tea", "", "", "No king", ""]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        (("Mehmet", "Ayşe", "Işıl"), ["spades 4 9 3"]),
        (("Ayşe", "IŞIL", "Memo"), ["spades 9 3 4"]),
        (("Işıl", "Ayşe", "Mehmet"), ["spades 3 9 4"]),
    ],
)
def test_a_name_typed_into_another_field_takes_its_tricks_along(client, typed, lines):
    match = make_sheet(client, "spades 9 4 3")
    before = totals_by_name(match)
    page = Page.open(client, "setup", match).press(**{f"name_{i}": n for i, n in enumerate(typed)})
    assert totals_by_name(match) == before
    page.press("confirm")
    assert (fresh(match).names, saved_lines(match)) == (typed, lines)


def test_a_misspelt_name_leaves_the_notebook(client):
    match = make_sheet(client, names=("Ayse", "mehmet", "Işıl"))
    setup(client, match)
    assert fresh(match).names == NAMES
    assert known_names(notebook_of(client)) == list(NAMES)


def test_in_a_corrected_order_everyone_keeps_their_tricks(client):
    match = make_sheet(client, "spades 9 4 3", "hearts")
    typed_before = line_fields(match, "hearts 1 2 13")
    setup(client, match, neighbour=2)
    assert fresh(match).names == ("Ayşe", "Işıl", "Mehmet")
    assert [seat.total for seat in match.seats.all()] == [1, -2, 1]
    post(client, "enter", match, number=2, **typed_before)
    assert saved_lines(match) == ["spades 9 3 4", "hearts 1 13 2"]


def test_a_corrected_first_announcer_moves_the_targets(client):
    match = make_sheet(client, "spades 9 4 3")
    setup(client, match, first_announcer=1)
    assert [seat.total for seat in match.seats.all()] == [6, -4, -2]
    assert match.deals.get().announcer == 1


def test_a_house_rule_changes_only_while_the_sheet_stays_valid(client):
    match = make_sheet(client, "pas")
    reply = setup(client, match, names=("Ali", "Veli", "Can"), passes="none")
    assert "Deal 1 would break the rules." in reply.text
    assert (fresh(match).passes, fresh(match).names) == ("once", NAMES)
    setup(client, match, passes="unlimited", draw_first="on")
    assert (fresh(match).passes, fresh(match).draw_first) == ("unlimited", True)


@pytest.fixture
def uploaded(client):
    """A sheet whose one deal was played with cards."""
    deal = next(
        deal for deal in random_match(Random(1)) if deal.phase is Phase.OVER and deal.tricks
    )
    match = make_sheet(client, first=deal.standings.first_announcer)
    with writing(match.pk) as write:
        store_entries(write.match, [StoredEntry(Played(deal.dealt, deal.moves))])
    return match


def test_a_deal_played_with_cards_stays_whole(client, uploaded):
    (before,) = load_entries(uploaded)
    other_seat = (uploaded.first_announcer + 1) % 3
    assert "played on screen" in post(client, "undo", uploaded).text
    assert "played on screen" in setup(client, uploaded, first_announcer=other_seat).text
    correct(client, uploaded, 1, "hearts 16 0 0", note="Online")
    enter(client, uploaded, 2, "clubs 8 5 3")
    first, _second = load_entries(uploaded)
    assert (first.entry, first.remark.note) == (before.entry, "Online")
    assert "Deal 3 of 15" in text_of(client, uploaded)
