"""Today's WebKit, made to forget what the oldest supported browsers lack.

docs/development.md names the oldest. Each feature below is missing from at least one of them.
"""

import re

import pytest

from tests.marks import exhaustive

from .page import PHONE_ON_ITS_SIDE, SMALL_PHONE
from .steps import correct_deal, expect_saved, keep_deal, play_deal, start_sheet
from .tour import faults_on_tour, plan_tour

pytestmark = pytest.mark.slow

NEWER_CSS = re.compile(
    r"(?<=\d)cq(?:w|h|i|b|min|max)\b|(?<=@)container|container-(?:type|name)|subgrid|color-mix"
    r"|light-dark|text-wrap|overscroll-behavior|field-sizing|(?<=@)(?:property|scope|starting-style)"
)
NEWER_SCRIPT = """
HTMLFormElement.prototype.requestSubmit, HTMLElement.prototype.showPopover,
HTMLElement.prototype.inert, Element.prototype.checkVisibility, Navigator.prototype.wakeLock,
Document.prototype.startViewTransition, AbortSignal.timeout, AbortSignal.any, URL.canParse,
URL.parse, URLSearchParams.prototype.size, Array.fromAsync, Array.prototype.toSorted,
Array.prototype.toReversed, Array.prototype.toSpliced, Array.prototype.with, Object.groupBy,
Map.groupBy, Promise.withResolvers, Set.prototype.union, Set.prototype.intersection,
Set.prototype.difference
"""


@pytest.fixture
def old_features(rewrite_static):
    rewrite_static("**/*.css", lambda styles: NEWER_CSS.sub("unknown", styles))
    forgetting = "".join(f"delete {name.strip()};" for name in NEWER_SCRIPT.split(","))
    rewrite_static("core/preferences.js", lambda script: forgetting + script)


@pytest.mark.parametrize("page", ["webkit"], indirect=True)
def test_keeping_score_and_playing(old_features, page):
    assert page.run("() => 'requestSubmit' in HTMLFormElement.prototype") is False
    match = start_sheet(page)
    page.go_offline()
    keep_deal(page, "spades", 9, 4)
    page.wait_for(".unsaved")
    page.go_online()
    expect_saved(page, match, "spades 9 4 3")
    correct_deal(page, 0, 8, 5)
    expect_saved(page, match, "spades 8 5 3")
    assert play_deal(page).count("play") == 16


@pytest.mark.parametrize("page", [exhaustive("webkit")], indirect=True)
def test_nothing_covers_a_control(old_features, page):
    faults = faults_on_tour(page, plan_tour(), (SMALL_PHONE, PHONE_ON_ITS_SIDE))
    assert not faults, "\n".join(faults)
