"""The sheet under the other games of the family, and the picker that chooses them."""

from dataclasses import replace

import pytest

from matches.models import Deal, DealSeat
from matches.rules import Game, HouseRules
from matches.sheet.forms.players import NewSheetForm
from tests.core.helpers import make_sheet, visitor_by

from .pages import Page
from .posts import correct, enter, fresh, paper, post, saved_lines, totals_by_name

PLAYERS = {"name_0": "Ali", "name_1": "Veli", "name_2": "Can", "lot": "draw"}
SERGEANT = Game.SERGEANT_MAJOR.rules


@pytest.mark.parametrize(
    ("sent", "rules"),
    [
        ({"game": "sergeant-major", "folded_game": "batak"}, SERGEANT),
        (
            {"game": "polish", "folded_game": "batak", "deals": "9"},
            replace(Game.POLISH.rules, deals=9),
        ),
        ({"passes": "none", "must_trump": "on"}, HouseRules(passes="none", must_trump=True)),
        # An unticked box.
        (
            {"game": "blato", "folded_game": "blato", "must_trump": "on"},
            replace(Game.BLATO.rules, draw_first=False),
        ),
        # Without scripts the folded rules are still those of the former game.
        (
            {"game": "sergeant-major", "folded_game": "batak", "passes": "once", "race_to": "20"},
            replace(SERGEANT, race_to=20),
        ),
    ],
)
def test_the_picker_gives_the_game_with_what_was_changed(sent, rules):
    form = NewSheetForm(PLAYERS | sent, None)
    assert (form.errors, form.rules) == ({}, rules)


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"deals": "21"}, "deals"),
        ({"game": "polish", "draw_early": "on"}, "draw_early"),
        ({"game": "bridge"}, "game"),
        ({"knockout": "3"}, "knockout"),
    ],
)
def test_a_mixture_that_is_not_allowed_is_refused_at_its_field(sent, field):
    assert list(NewSheetForm(PLAYERS | sent, None).errors) == [field]


def test_a_rematch_keeps_the_game_and_asks_for_the_seats_its_way(client):
    rules = replace(Game.NINE_FIVE_TWO.rules, deals=6, must_trump=True)
    match = make_sheet(client, "clubs 0 0 16", **rules.as_dict())
    page = Page.open(client, "rematch", match)
    assert ">Who sits on the first player’s left?<" in page.html
    assert ">Who calls trumps first, and needs 9?<" in page.html
    page.press("start", lot="draw")
    assert fresh(match).rematch.rules == rules


def test_misere_shows_ceilings_and_cancels_the_draws(client):
    match = make_sheet(client, "clubs 9 4 3", "misere", contracts="six")
    page = Page.open(client, "page", match)
    assert "Ayşe +1 at most 8 dealer Mehmet −1 at most 3" in page.words("board")
    assert "Misère cancels the draws." in page.words("situation")
    assert "Mehmet −1 at most 3" in Page.open(client, "large", match).words("board")


def test_the_grid_tells_what_was_played_from_what_is_out_of_reach(client):
    page = Page.open(client, "page", make_sheet(client, "hearts 8 5 3", deals=3, passes="none"))
    never = "– not called, and no turn is left"
    assert f"Ayşe {never} {never} #1 in deal 1 {never} {never} Mehmet not called yet" in page.words(
        "remaining"
    )


def test_a_correction_cannot_end_the_match_before_its_later_deals(client):
    lines = ["clubs 8 5 3", "clubs 3 8 5"]
    match = make_sheet(client, *lines, knockout=12)
    page = correct(client, match, 1, "clubs 12 2 2").text
    assert "would end with deal 1, but the sheet goes on to deal 2" in page
    assert saved_lines(match) == lines
    page = correct(client, match, 2, "clubs 2 12 2").text
    assert "Knockout! Mehmet took 12 tricks" in page
    assert "The draws of deal 3" not in page
    assert "no longer over" in correct(client, match, 2, "clubs 3 8 5").text


@pytest.mark.parametrize("number", [2, 3])
def test_a_step_that_arrives_after_a_knockout_is_shown(client, number):
    match = make_sheet(client, "clubs 12 2 2", knockout=12)
    conflict = enter(client, match, number, "clubs").context["conflict"]
    assert ("it ended with deal 1" in conflict.refusal, conflict.can_save) == (True, False)


def test_a_contract_that_the_game_has_lost_is_asked_for_again(client):
    match = make_sheet(client, "clubs 8 5 3", deals=3)
    conflict = enter(client, match, 1, "misere 3 5 8").context["conflict"]
    assert conflict.needs_announcement
    assert [option.available for option in conflict.options] == [True] * 5


def test_paper_takes_scores_in_misere_and_has_few_rows_for_an_open_end(client):
    match = make_sheet(client, contracts="six", repeat=True, deals=99, race_to=20)
    page = Page.open(client, "paper", match)
    assert page.html.count('name="announcement-') == 18
    page.press(numbers="scores", **paper("misere +2 −1"))
    assert saved_lines(match) == ["misere 1 6 9"]


def test_paper_rows_beyond_a_shortened_match_are_not_dropped(client):
    match = make_sheet(client, deals=3)
    reply = post(client, "paper", match, numbers="tricks", **paper(*["clubs 8 5"] * 3, "hearts"))
    assert "it ended with deal 3" in reply.context["form"].errors["announcement-4"][0]


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"deals": 3}, "would end with deal 3, but the sheet goes on to deal 4"),
        ({"repeat": None}, "Deal 4 would break the rules. Ayşe already called clubs"),
        ({"contracts": "suits"}, "Deal 2 would break the rules. This match is played without no"),
    ],
)
def test_rules_that_the_deals_do_not_fit_are_refused_in_words(client, change, refusal):
    lines = ["clubs 8 5 3", "no-trump 3 8 5", "clubs 5 3 8", "clubs"]
    match = make_sheet(client, *lines, repeat=True)
    assert refusal in Page.open(client, "setup", match).press(**change).html
    assert (fresh(match).rules, saved_lines(match)) == (HouseRules(repeat=True), lines)


@pytest.mark.parametrize(
    ("button", "line"), [("confirm", "clubs 8 5 3"), ("keep-scores", "clubs 9 5 2")]
)
def test_another_game_shows_its_totals_first_and_the_stored_rows_follow(client, button, line):
    match = make_sheet(client, "clubs 8 5 3")
    page = Page.open(client, "setup", match).press(game="9-5-2")
    assert "Ayşe 0 −1 Mehmet 0 0 Işıl 0 +1" in page.words("totals-change")
    assert set(totals_by_name(match).values()) == {0}
    page.press(button)
    assert (fresh(match).rules, saved_lines(match)) == (Game.NINE_FIVE_TWO.rules, [line])
    assert Deal.objects.get().may_repeat
    assert [seat.target for seat in DealSeat.objects.all()] == [9, 5, 2]


@pytest.mark.parametrize(
    ("theirs", "mine", "told"),
    [
        ({"game": "blato"}, {"game": "polish"}, "another device has changed this too"),
        ({"announce_on": 6}, {"draw_early": "on"}, "To draw before the call"),
    ],
)
def test_two_keepers_rules_do_not_blend_unasked(client, theirs, mine, told):
    match = make_sheet(client, passes="none")
    page = Page.open(client, "setup", match)
    Page.open(visitor_by(match.links.get(role="keep")), "setup", match).press(**theirs)
    saved = fresh(match).rules
    assert told in page.press(**mine).html
    assert fresh(match).rules == saved
