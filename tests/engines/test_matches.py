"""Keeping score and playing, by real clicks in each engine."""

import pytest

from matches.models import Match
from tests.sheet.posts import CONTRACTS, saved_lines

from .page import DESKTOP, SMALL_PHONE
from .steps import correct_deal, expect_saved, keep_deal, play_deal, start_sheet

pytestmark = pytest.mark.slow

# A real notice is gone too soon to measure. WebKit stretches one whose height is fit-content.
NOTICE_FITS = """() => {
  const stage = document.getElementById("stage");
  stage.insertAdjacentHTML("beforeend", '<div class="call"><p>Ada calls spades.</p></div>');
  const [inner, outer] = [stage.lastChild, stage].map((each) => each.getBoundingClientRect());
  stage.lastChild.remove();
  return inner.top >= outer.top && inner.height < outer.height / 4;
}"""


def test_a_whole_match_with_a_correction_and_a_deal_entered_offline(page):
    page.resize(SMALL_PHONE)
    match = start_sheet(page)
    keep_deal(page, "clubs", 9, 4)
    expect_saved(page, match, "clubs 9 4 3")
    page.assert_laid_out("sheet after a deal")

    correct_deal(page, 0, 10, 4)
    page.expect_texts(".board__total", "+2", "−1", "−1")
    expect_saved(page, match, "clubs 10 4 2")

    page.go_offline()
    keep_deal(page, "clubs", 8, 5)
    page.wait_for(".unsaved")
    page.assert_laid_out("sheet offline")
    assert saved_lines(match) == ["clubs 10 4 2"]
    page.go_online()
    expect_saved(page, match, "clubs 10 4 2", "clubs 3 8 5")

    made = [f"{call} {tricks}" for call in CONTRACTS for tricks in ("8 5 3", "3 8 5", "5 3 8")]
    for line in made[2:]:
        keep_deal(page, line.split()[0], 8, 5)
    page.expect_texts(".placing--first .name", "Ayşe")
    expect_saved(page, match, "clubs 10 4 2", *made[1:])
    page.assert_laid_out("sheet finished")


def test_a_deal_against_the_bots_and_its_replay(page):
    assert play_deal(page).count("play") == 16
    assert Match.objects.get().deals_played == 1
    assert page.run(NOTICE_FITS)
    page.resize(DESKTOP)
    page.wait_for("#side #row-0")
    page.assert_laid_out("playing result")

    page.tap("#side #row-0")
    start = int(page.attribute("#scrubber", "value"))
    page.tap("#step-forward")
    page.until(start + 1, "() => document.getElementById('scrubber').valueAsNumber")
    for _ in range(3):
        page.tap("#step-trick-forward")
    page.wait_for(".moment--trick:not([hidden]) .card")
    page.assert_laid_out("replay in a trick")
