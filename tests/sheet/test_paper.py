import pytest

from tests.core.helpers import make_sheet, write_conditions

from .pages import Page
from .posts import fresh, paper, post, saved_lines, totals_by_name

SCORES = ["spades +1 −1 0", "hearts +2 −1 −1", "clubs 0 +1 −1", "hearts +1 0 −1"]
TOTALS = {"Ayşe": 4, "Mehmet": -1, "Işıl": -3}


@pytest.mark.parametrize(
    ("numbers", "rows"),
    [
        ("tricks", ["pas spades 9 4", "hearts 5 7 4", "clubs"]),
        ("scores", ["pas spades +1 -1", "hearts 2 -1 -1", "clubs"]),
    ],
)
def test_a_paper_sheet_is_typed_in_at_once(client, numbers, rows):
    match = make_sheet(client, "diamonds")
    twice = write_conditions(match)
    for _ in range(2):
        reply = post(client, "paper", match, numbers=numbers, **paper(*rows), **twice)
        assert reply.status_code == 200
    assert saved_lines(match) == ["pas", "spades 9 4 3", "hearts 5 7 4", "clubs"]


@pytest.mark.parametrize(
    ("rows", "number", "refusal"),
    [
        (["spades 9 4", "hearts 9 9"], 2, "add up to 18"),
        (["spades 9 4", "", "hearts 8 5"], 3, "The deal before this one is not finished."),
        (["clubs 8 5"] * 4, 4, "already called clubs in deal 1"),
    ],
)
def test_a_fault_on_paper_is_marked_in_its_deal_and_nothing_is_saved(client, rows, number, refusal):
    match = make_sheet(client)
    reply = post(client, "paper", match, numbers="tricks", **paper(*rows))
    assert refusal in reply.context["form"].errors[f"announcement-{number}"][0]
    assert saved_lines(match) == []


@pytest.mark.parametrize("minus", ["-", "−", "–", "− "])
def test_a_minus_is_read_however_it_is_typed(client, minus):
    match = make_sheet(client)
    page = Page.open(client, "paper", match)
    assert 'type="number"' not in page.html
    page.press(numbers="scores", **paper("spades +2"), **{"count-1-1": f"{minus}1"})
    assert saved_lines(match) == ["spades 10 4 2"]


def test_scores_are_not_taken_for_tricks(client):
    match = make_sheet(client)
    assert "choose Scores" in Page.open(client, "paper", match).press(**paper("spades +2 0")).html
    assert saved_lines(match) == []


def test_the_paper_form_asks_who_announced_first_and_keeps_its_rows(client):
    match = make_sheet(client)
    typed = paper(*SCORES, "clubs 9 9") | {"first": match.seats.get(index=1).pk}
    page = Page.open(client, "paper", match).press(numbers="scores", **typed)
    assert "1. <span data-announcer>Mehmet" in page.html
    assert page.press(**paper("clubs 0 0", first=5)).saved
    assert (fresh(match).first_announcer, totals_by_name(match)) == (1, TOTALS)


def test_another_first_announcer_on_paper_shows_what_it_does_to_saved_deals(client):
    match = make_sheet(client, "spades 9 4 3")
    typed = paper("hearts 3 5", first=2) | {"first": match.seats.get(index=1).pk}
    page = Page.open(client, "paper", match).press(**typed)
    assert "Ayşe +1 +6 Mehmet −1 −4 Işıl 0 −2" in page.words("totals-change")
    assert page.press("confirm").saved
    assert saved_lines(match) == ["spades 9 4 3", "hearts 3 5 8"]


def test_a_pas_that_is_on_the_sheet_is_not_typed_in_again(client):
    match = make_sheet(client, "pas", "spades", passes="unlimited")
    Page.open(client, "paper", match).press(**paper("pas spades 9 4"))
    assert saved_lines(match) == ["pas", "spades 9 4 3"]


@pytest.mark.parametrize(
    ("button", "totals"),
    [("keep-scores", TOTALS), ("confirm", {"Ayşe": 9, "Mehmet": -4, "Işıl": -5})],
)
def test_scores_from_paper_can_outlast_a_corrected_first_announcer(client, button, totals):
    match = make_sheet(client)
    Page.open(client, "paper", match).press(numbers="scores", **paper(*SCORES))
    page = Page.open(client, "setup", match).press(first_announcer=1)
    assert "Ayşe +4 +9 Mehmet −1 −4 Işıl −3 −5" in page.words("totals-change")
    assert totals_by_name(match) == TOTALS
    page.press(button)
    assert (fresh(match).first_announcer, totals_by_name(match)) == (1, totals)


def test_scores_that_the_new_targets_do_not_allow_are_refused(client):
    match = make_sheet(client, "spades 2 10 4")
    page = Page.open(client, "setup", match).press(first_announcer=1).press("keep-scores")
    assert "The scores of deal 1 cannot be made with the new targets." in page.html
    assert fresh(match).first_announcer == 0


@pytest.mark.parametrize("route", ["setup", "paper"])
def test_scores_do_not_change_unasked_after_a_whole_round_either(client, route):
    match = make_sheet(client, "spades 9 4 3", "hearts 5 7 4", "clubs 5 4 7")
    scores = [row.scores for row in match.load_standings().rows]
    typed = {"first_announcer": 1, "first": match.seats.get(index=1).pk}
    page = Page.open(client, route, match).press(**typed)
    assert "the scores of past deals" in page.words("totals-change")
    page.press("keep-scores")
    standings = fresh(match).load_standings()
    assert (standings.first_announcer, [row.scores for row in standings.rows]) == (1, scores)
