import json
import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from matches.models import Role
from matches.rules import Announcement, Game, HouseRules, Line
from matches.rules.rulings import PENALTIES, apply_rulings
from matches.sheet.screens.outcomes import ruling_table
from matches.sheet.screens.referee import Referee
from tests.core.helpers import make_sheet
from tests.games import NAMES
from tests.notebook.helpers import let_in

from .pages import Page
from .posts import enter, fresh, paper, post, saved_lines, saved_rulings, text_of, tricks

REVOKE = "revoke 2 1 1 -2"


def key(match, pattern):
    """key(match, "revoke:{2}") puts in the ids of the seats."""
    return pattern.format(*(seat.pk for seat in match.seats.all()))


def note(client, match, pattern, number=1, call="hearts"):
    return enter(client, match, number, call, seen=call, ruling=key(match, pattern))


@pytest.fixture
def match(client):
    """Işıl has revoked in the running deal."""
    match = make_sheet(client, "hearts", contracts="six", knockout=12)
    note(client, match, "revoke:{2}")
    return match


def save(client, match, *counts):
    return Page.open(client, "page", match).press(**tricks(match, *counts))


def correct(client, match, **typed):
    page = Page.open(client, "correct", match, 1).press(**typed)
    return page.press("confirm") if "confirm" in page.buttons else page


def test_the_tricks_that_count_give_the_score_and_the_draws(client, match):
    assert "Illegal card by Işıl" in text_of(client, match)
    page = save(client, match, 8, 5, 3)
    assert (saved_lines(match), saved_rulings(match)) == (["hearts 9 6 1"], [REVOKE])
    assert re.findall(r"(\d+) → <b>(\d+)", page.html) == [("8", "9"), ("5", "6"), ("3", "1")]
    assert "Mehmet draws 1 card from Işıl." in page.html
    assert "changed the rulings" not in page.html
    assert "Deal 1: 8/5/3 → 9/6/1" in client.get(reverse("sheet:large", args=[match.pk])).text


def test_a_ruling_makes_a_knockout_and_its_removal_takes_it_away(client, match):
    save(client, match, 11, 2, 3)
    assert fresh(match).is_over
    correct(client, match, **{"ruling-0": ""})
    assert (saved_lines(match), saved_rulings(match)) == (["hearts 11 2 3"], [])
    assert not fresh(match).is_over


@pytest.mark.parametrize(
    ("offender", "lying", "counted", "is_won"),
    [(2, (12, 2, 2), "hearts 13 3 0", True), (0, (13, 2, 1), "hearts 11 3 2", False)],
)
def test_a_race_is_won_by_the_tricks_that_count(client, offender, lying, counted, is_won):
    match = make_sheet(client, "hearts", race_to=5)
    note(client, match, f"revoke:{{{offender}}}")
    save(client, match, *lying)
    assert (saved_lines(match), fresh(match).is_over) == ([counted], is_won)
    correct(client, match, **{"ruling-0": ""})
    assert fresh(match).is_over != is_won


def test_the_same_foul_or_agreement_counts_once_even_after_the_tricks(client, match):
    agreed = "agreed:{0}=-1:{1}=1:{2}=0"
    note(client, match, agreed)
    for _ in ("running", "finished"):
        for pattern in ("revoke:{2}", agreed):
            assert "counts once" in note(client, match, pattern).text
        enter(client, match, 1, "hearts 8 5 3")
    assert saved_lines(match) == ["hearts 8 7 1"]
    assert saved_rulings(match) == [REVOKE, "agreed -1 1 0"]


def test_tricks_typed_without_the_ruling_count_after_it_and_say_so(client, match):
    reply = enter(client, match, 1, "hearts 8 5 3", seen="hearts")
    assert "Your tricks are saved, and count as 9 / 6 / 1." in reply.text


def test_a_ruling_that_comes_after_the_tricks_is_saved_only_once_its_totals_were_seen(client):
    match = make_sheet(client, "hearts 8 5 3", "clubs")
    page = Page(client, note(client, match, "revoke:{2}"), "")
    assert (page.status, saved_rulings(match)) == (409, [])
    assert re.findall(r"<td><b[^>]*>(.*?)</b></td>", page.html) == ["+1", "+1", "−2"]
    assert "Corrected. It was:" in page.press("keep-mine").html
    assert (saved_lines(match), saved_rulings(match)) == (["hearts 9 6 1", "clubs"], [REVOKE])


def test_a_ruling_for_a_deal_that_was_dealt_again_waits_for_a_decision(client):
    match = make_sheet(client, "pas", "clubs")
    assert note(client, match, "revoke:{2}").status_code == 409
    assert saved_rulings(match) == []


def test_undo_takes_the_tricks_then_the_ruling_then_the_call(client, match):
    save(client, match, 11, 4, 1)
    assert saved_rulings(match) == ["revoke 2 0 1 -1"]
    for lines, rulings in ((["hearts"], [REVOKE]), (["hearts"], []), ([], [])):
        Page.open(client, "page", match).press("undo")
        assert (saved_lines(match), saved_rulings(match)) == (lines, rulings)


@pytest.mark.slow
@pytest.mark.parametrize("button", ["misdeal", "undo"])
def test_nothing_takes_back_a_ruling_unseen(client, match, button):
    stale = Page.open(client, "page", match)
    note(client, match, "revoke:{0}")
    assert stale.press(button).status == 409
    assert len(saved_rulings(match)) == 2
    Page.open(client, "page", match).press("misdeal")
    assert (saved_lines(match), saved_rulings(match)) == ([], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "line", "rulings"),
    [
        ({"note": "Again!"}, "hearts 9 6 1", [REVOKE]),
        ({"passes": 1}, "hearts 9 6 1", [REVOKE]),
        ({"announcement": "misere"}, "misere 7 4 5", ["revoke 2 -1 -1 2"]),
        (
            {"tricks-{0}": 11, "tricks-{1}": 4, "tricks-{2}": 1},
            "hearts 11 5 0",
            ["revoke 2 0 1 -1"],
        ),
        ({"ruling-1": "kept-back:{0}:{1}"}, "hearts 8 7 1", [REVOKE, "kept-back 0 -1 1 0"]),
        ({"ruling-1": "revoke:{2}"}, "hearts 9 6 1", [REVOKE]),
        ({"ruling-0": "", "moved-{0}": 3, "moved-{2}": -3}, "hearts 11 5 0", ["agreed 3 0 -3"]),
    ],
)
def test_a_correction_works_the_moves_out_again(client, match, typed, line, rulings):
    save(client, match, 8, 5, 3)
    correct(client, match, **{key(match, k): key(match, str(v)) for k, v in typed.items()})
    assert (saved_lines(match)[-1], saved_rulings(match)) == (line, rulings)


def test_two_keepers_who_correct_a_ruling_differently_see_both(client, match):
    stale = Page.open(client, "correct", match, 1)
    correct(client, match, **{"ruling-0": key(match, "revoke:{0}")})
    page = stale.press(**{"ruling-0": key(match, "revoke:{1}")})
    assert "Illegal card by Mehmet" in page.words("version-mine")
    assert "Illegal card by Ayşe" in page.words("version-saved")


@pytest.mark.slow
def test_a_ruling_stays_with_its_offender_when_the_seating_is_corrected(client, match):
    # Ayşe and Mehmet are level, and Ayşe plays after Işıl.
    save(client, match, 9, 6, 1)
    assert saved_lines(match) == ["hearts 10 6 0"]
    page = Page.open(client, "setup", match).press(name_1="Işıl", name_2="Mehmet")
    page.press("confirm")
    assert fresh(match).names == ("Ayşe", "Işıl", "Mehmet")
    assert (saved_lines(match), saved_rulings(match)) == (["hearts 10 0 6"], ["revoke 1 1 -1 0"])
    Page.open(client, "setup", match).press(first_announcer=2).press("confirm")
    assert (saved_lines(match), saved_rulings(match)) == (["hearts 9 0 7"], ["revoke 1 0 -1 1"])


def test_the_paper_form_names_the_ruling_and_applies_it(client, match):
    assert "Illegal card by Işıl" in Page.open(client, "paper", match).html
    knocked_out = post(
        client, "paper", match, numbers="tricks", **paper("hearts 11 2", "clubs 5 8")
    )
    assert "it ended with deal 1" in knocked_out.text
    post(client, "paper", match, numbers="tricks", **paper("hearts 8 5"))
    assert saved_lines(match) == ["hearts 9 6 1"]


def test_tricks_that_cannot_meet_an_agreement_are_refused(client):
    match = make_sheet(client, "hearts")
    note(client, match, "agreed:{0}=3:{1}=0:{2}=-3")
    page = save(client, match, 9, 5, 2)
    assert "Işıl has too few tricks" in page.html
    assert ("keep-mine" in page.buttons, saved_lines(match)) == (False, ["hearts"])


@pytest.mark.parametrize(
    ("call", "pattern"),
    [
        ("hearts", "revoke:0"),
        ("hearts", "kept-back:{0}:{0}"),
        ("hearts", "agreed:{0}=1:{1}=0:{2}=0"),
        ("hearts", "agreed:{0}=0:{1}=0:{2}=0"),
        ("hearts", "agreed:{0}=99:{1}=-99:{2}=0"),
        ("pas", "revoke:{0}"),
    ],
)
def test_an_impossible_ruling_is_refused(client, call, pattern):
    match = make_sheet(client, "hearts")
    assert note(client, match, pattern, call=call).status_code == 422
    assert (saved_lines(match), saved_rulings(match)) == (["hearts"], [])


def test_a_watcher_reads_rulings_and_notes_none(client, match):
    watcher, address = Client(), reverse("sheet:referee", args=[match.pk])
    assert watcher.get(address).status_code == 404
    let_in(watcher, match, Role.WATCH)
    dialog = watcher.get(address, headers={"HX-Request": "true"}).text
    assert ("Play the deal out." in dialog, "note-ruling" in dialog) == (True, False)
    assert note(watcher, match, "revoke:{0}").status_code == 403
    assert watcher.get(address).url == f"/rules/?match={match.pk}#fouls"


@pytest.mark.slow
def test_the_dialog_follows_a_corrected_name_and_the_readers_language(client, match):
    address, fragment = reverse("sheet:referee", args=[match.pk]), {"HX-Request": "true"}
    setup = re.compile(r'data-setup="(\d+)"')
    before = setup.search(text_of(client, match))[1]
    assert "Işıl deals again." in client.get(address, headers=fragment).text
    Page.open(client, "setup", match).press(name_2="<b>Can")
    assert setup.search(text_of(client, match))[1] != before
    assert "&lt;b&gt;Can deals again." in client.get(address, headers=fragment).text
    # A request leaves its language active.
    with translation.override("en"):
        turkish = client.get(address, headers=fragment | {"Accept-Language": "tr"}).text
    assert "&lt;b&gt;Can yeniden dağıtır." in turkish


def answer(rules, **state):
    """The one answer that the dialog shows in this state."""
    state = {"announcer": "0", "contract": "hearts", **state}
    (found,) = [
        each
        for each in Referee(rules, NAMES, (7, 8, 9)).answers
        if all(state.get(name) in values.split() for name, values in each.conditions.items())
    ]
    return found


@pytest.mark.parametrize(
    ("game", "state", "words", "ruling"),
    [
        (Game.BATAK, "misdeal before-first-lead announcer=1", "Ayşe deals again. Mehmet calls", ""),
        (
            Game.SERGEANT_MAJOR,
            "misdeal dealt-wrongly",
            "Ayşe deals again. Ayşe calls afresh. No call is",
            "",
        ),
        (Game.SERGEANT_MAJOR, "wrong-draw before-first-lead", "before Mehmet leads", ""),
        (Game.BATAK, "misdeal buried-wrongly announcer=2", "Ayşe and Mehmet decide.", "revoke:9"),
        (Game.BATAK, "revoke later offender=1 contract=none", "Mehmet gives one", "revoke:8"),
        (Game.POLISH, "revoke later offender=1 contract=misere", "Mehmet then takes", "revoke:8"),
        (
            Game.BATAK,
            "kept-back later-0 offender=2",
            "Işıl gives one trick to Ayşe",
            "kept-back:9:7",
        ),
    ],
)
def test_the_answer_follows_the_game_and_the_deal(game, state, words, ruling):
    topic, case, *more = state.split()
    found = answer(game.rules, topic=topic, case=case, **dict(each.split("=") for each in more))
    assert words in f"{found.headline} {found.text}"
    assert (found.ruling and json.loads(found.ruling)["key"]) == ruling


@pytest.mark.parametrize(
    ("game", "said", "unsaid"),
    [
        (
            Game.BATAK,
            ["a trump or not", "a lower card", "After the kitty", "may swap"],
            "Illegal card<",
        ),
        (
            Game.BLATO,
            ["Yes, if you hold a trump", "Only when you", "Before the kitty"],
            "a trump or not",
        ),
        (Game.UCBESSEKIZ, ["Illegal card<", "Once someone has trumped", "without looking"], "swap"),
        (Game.SERGEANT_MAJOR, ["Before the call; any suit", "Nobody may pass"], "A trump, one"),
    ],
)
def test_what_a_player_must_do_follows_the_game(client, game, said, unsaid):
    address = reverse("sheet:referee", args=[make_sheet(client, **game.rules.as_dict()).pk])
    dialog = client.get(address, headers={"HX-Request": "true"}).text
    assert [phrase for phrase in [*said, unsaid] if phrase in dialog] == said


@pytest.mark.parametrize("announcement", [Announcement.CLUBS, Announcement.MISERE])
def test_a_rulings_table_agrees_with_the_rules_however_the_tricks_lie(announcement):
    rules = HouseRules()
    for ruling in PENALTIES:
        table = ruling_table(ruling, announcement, rules.targets_for(1, announcement), (7, 8, 9))
        cells = [(a, b, cell) for a, row in enumerate(table["rows"]) for b, cell in enumerate(row)]
        assert len(cells) == 153
        for first, second, cell in cells:
            line = Line(announcement, (first, second, 16 - first - second))
            assert table["moves"][int(cell)] == apply_rulings(line, [ruling], rules, 1)[1][0].moved
