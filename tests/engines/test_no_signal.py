"""After one visit to home: the rules, and new sheets that become matches when the line returns."""

import pytest

from matches.models import Match, Notebook
from tests.browser.relay import Line
from tests.sheet.posts import saved_lines

from .page import SMALL_PHONE
from .steps import SHEET_AT_REST, expect_saved, keep_deal

pytestmark = pytest.mark.slow

NEEDED = "That needs a connection. Nothing that you entered is lost."
NAMES = ("Ayşe", '<b>"Al\\i" $&', "Can")


def fill_in(page, names, first):
    for seat, name in enumerate(names):
        page.fill(f"[name=name_{seat}]", name)
    page.tap("[name=lot][value=drawn]")
    page.tap(f"[name=first_announcer][value='{first}']")


@pytest.mark.parametrize("engine", ["webkit", "chromium"])
def test_a_newcomer_keeps_two_sheets_without_a_line_and_each_becomes_one_match(new_page, engine):
    page = new_page(engine)
    page.resize(SMALL_PHONE)
    page.wait_for("html[data-kept-pages]")
    page.relay.line = Line.DROPS
    # Home does not know yet that the line has gone.
    page.tap("#play-bots")
    page.expect_texts("[data-kept-page] #connection", NEEDED)
    page.relay.line = Line.HANGS
    page.open("/")
    page.tap("[data-kept-page] #place-learn")
    page.wait_for("#fouls")
    page.assert_laid_out("rules without a line")
    page.tap("#place-results")
    page.expect_texts("#connection", NEEDED)

    page.open("/sheet/new/")
    fill_in(page, NAMES, first=1)
    page.tap("#start")
    page.expect_texts("#ask-announcement", f"{NAMES[1]}, what are trumps?")
    page.assert_laid_out("new sheet without a line")
    page.relay.line = Line.DROPS
    keep_deal(page, "spades", 9, 4)

    page.tap(".bar [data-kept]")
    page.tap("#keep-score")
    fill_in(page, ("Deniz", "Ece", "Fuat"), first=0)
    page.tap("#start")
    keep_deal(page, "clubs", 8, 5)
    page.open("/")
    page.expect_texts(".tile--resume b", "Deniz · Ece · Fuat", " · ".join(NAMES))
    page.assert_laid_out("home without a line")

    # The line returns in the middle of a deal, and of typing its tricks.
    page.tap(".tile--resume:last-child")
    page.tap(f"{SHEET_AT_REST} #announce-hearts")
    page.tap(f"{SHEET_AT_REST} #key-7")
    assert not Match.objects.exists()
    page.relay.line = Line.GOOD
    page.wait_for("#lines tbody", count=2)
    page.wait_for(".unsaved", count=0)
    page.tap("#key-6")
    page.tap("#save")
    page.expect_texts("#title", "Deal 3 of 15")
    first = Match.objects.get(seats__name="Can")
    expect_saved(page, first, "spades 3 9 4", "hearts 6 3 7")
    assert (first.names, first.first_announcer) == (NAMES, 1)
    page.until(first.get_absolute_url(), "() => location.pathname")
    page.until(1, "() => Object.keys(localStorage).some((key) => key.includes('outbox')) ? 0 : 1")
    assert saved_lines(Match.objects.get(seats__name="Ece")) == ["clubs 8 5 3"]
    assert (Match.objects.count(), Notebook.objects.count()) == (2, 1)

    page.open("/")
    page.tap("#play-bots")
    page.wait_for("live-stream")
    assert (Match.objects.count(), Notebook.objects.count()) == (3, 1)
