"""Every kind of puzzle fits the screen, and the browser's Back keeps to the puzzle."""

import pytest
from django.conf import settings

from matches.core.access.cookie import COOKIE_NAME
from matches.rules import Game, Phase
from tests.core.helpers import notebook_of
from tests.marks import exhaustive
from tests.practice.helpers import CARD, KUPON, party_after_a_deal, party_with_puzzle

from .page import DESKTOP, PHONE, SMALL_PHONE

pytestmark = pytest.mark.slow

KINDS = [
    (Phase.ANNOUNCE, Game.BATAK),
    (Phase.KUPON, Game.BATAK),
    (Phase.KUPON, Game.BLATO),
    (Phase.KUPON, Game.UCBESSEKIZ),
    (Phase.DRAW, Game.SERGEANT_MAJOR),
    (Phase.PLAY, Game.UCBESSEKIZ),
]


@pytest.mark.parametrize(("engine", "language"), [("webkit", "tr"), exhaustive("chromium", "en")])
def test_a_puzzle_is_tried_twice_and_each_kind_fits(new_page, engine, language):
    page, client = new_page(engine), party_after_a_deal(KUPON, CARD).clients[0]
    page.set_cookie(COOKIE_NAME, client.cookies[COOKIE_NAME].value)
    page.set_cookie(settings.LANGUAGE_COOKIE_NAME, language)
    page.open("/learn/")
    page.tap("#solve")
    page.tap('[value="H3 H4 H5 H8"]')
    page.wait_for(".puzzle__solution h2.loss")
    page.run("() => { history.back() }")
    better = '[value="C2 C6 D3 D7"]'
    page.wait_for(better)
    # Not a tap: the browser may restore the scroll position between the aim and the click.
    page.run("(selector) => { document.querySelector(selector).click() }", better)
    page.wait_for(".puzzle__solution h2.gain")

    def faults_in_each_size(label):
        for size in (SMALL_PHONE, PHONE, DESKTOP):
            page.resize(size)
            yield from page.layout_faults(label)

    faults = [*faults_in_each_size("solution")]
    for phase, game in KINDS:
        party = party_with_puzzle(phase, game, names=("Player", "", ""))
        party.match.accesses.update(notebook=notebook_of(client))
        page.open("/practice/puzzle/")
        faults += faults_in_each_size(f"puzzle {phase} {game}")
    assert faults == []
