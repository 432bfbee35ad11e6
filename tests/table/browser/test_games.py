"""Every named game, tapped through against bots."""

import pytest
from playwright.sync_api import expect

from matches.rules import Game
from tests.browser.checks import assert_accessible, assert_no_sideways_scrolling
from tests.marks import exhaustive
from tests.table.party import MIXED, Party, rig

from .taps import SMALL_PHONE, match_on, moves_on, settled, sit_at, take_turn, tap


def test_burying_takes_exactly_four_cards_by_tap_or_key(new_phone):
    party = Party("club", "club", game=Game.UCBESSEKIZ)
    rig(party.match, MIXED, "announce spades")
    page = sit_at(new_phone(viewport=SMALL_PHONE), party, 0)
    for card in ("C2", "C6", "D3"):
        page.click(f"#card-{card}")
    page.click("#bury", force=True)
    expect(page.locator("#toast")).to_have_text("Choose 4 cards to bury.")
    page.press("#card-D7", "Enter")
    page.click("#card-SA")
    expect(page.locator("[name=bury]:checked")).to_have_count(4)
    assert_accessible(page)
    assert tap(page, "#bury") == "play"
    assert sorted(moves_on(page)[1:]) == ["bury C2", "bury C6", "bury D3", "bury D7"]


@pytest.mark.parametrize("game", [exhaustive(Game.POLISH), Game.SERGEANT_MAJOR])
def test_a_short_match_is_played_from_the_picker_to_its_end(new_phone, game):
    page = new_phone(viewport=SMALL_PHONE, locale="tr-TR")
    page.goto("/table/quick/")
    page.check("[name=level][value=club]")
    page.click("#choose-game")
    page.click(f"[name=game][value={game}]")
    page.select_option("[name=deals]", "3")
    page.click("main .button--main")
    stage = settled(page)
    while stage != "final":
        assert_no_sideways_scrolling(page)
        stage = take_turn(page, stage)
    match = match_on(page)
    assert (Game.of(match.rules), match.rules.deals, match.status) == (game, 3, "finished")
