"""The referee on two of the smallest phones, one of them on a line that hangs."""

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from matches.core.access.cookie import COOKIE_NAME
from matches.models import Role
from tests.browser.relay import Line
from tests.core.helpers import make_sheet
from tests.marks import exhaustive
from tests.sheet.posts import saved_rulings

from .page import SMALL_PHONE
from .steps import SHEET_AT_REST, expect_saved

pytestmark = pytest.mark.slow

DEALS = ("spades 9 4 3", "clubs 3 7 6", "diamonds 4 4 8")
CUT_NAMES = """() => [...document.querySelectorAll(".score-table__call bdi")]
  .filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)"""
TOTALS_IN_VIEW = """() => [...document.querySelectorAll(".large__total")]
  .filter((total) => total.getBoundingClientRect().bottom <= innerHeight).length"""
AFTER_NEXT_FRAME = """() => {
  window.hasSettled = false;
  requestAnimationFrame(() => setTimeout(() => (window.hasSettled = true)));
}"""


def open_referee(page):
    """WebKit scrolls to the dialog's focus on a timer, which would move the target of a tap."""
    page.tap("#ask-referee")
    page.wait_for("#referee[open]")
    page.run(AFTER_NEXT_FRAME)
    page.until(True, "() => window.hasSettled")


def note_a_revoke(page):
    open_referee(page)
    page.tap("#referee[open] [name=topic][value=revoke]")
    page.tap("[name=revoke-offender][value='1']")
    page.tap("[name=revoke-case][value=later]")
    page.assert_laid_out("a revoke")
    page.tap("#note-ruling")
    page.wait_for(f"{SHEET_AT_REST} #situation [data-ruling]")


@pytest.mark.parametrize("engine", ["webkit", exhaustive("chromium")])
def test_two_keepers_note_one_revoke_and_it_counts_once(new_page, engine):
    client = Client()
    match = make_sheet(client, *DEALS, "hearts", names=("Mehmet", "Mehtap", "Ayşegül"))
    one, other = new_page(engine), new_page(engine)
    one.resize(SMALL_PHONE)
    one.set_cookie(COOKIE_NAME, client.cookies[COOKIE_NAME].value)
    one.set_cookie(settings.LANGUAGE_COOKIE_NAME, "tr")
    one.open(match.get_absolute_url())
    other.open(match.links.get(role=Role.KEEP).get_absolute_url())
    other.tap("main form button")
    one.wait_for("html[data-offline-copy] #referee form")

    one.relay.line = Line.HANGS
    open_referee(one)
    for card in ("CA", "H2", "CK"):
        one.tap(f"#referee[open] [value={card}]")
    headline = "#trick-answer h3:not([hidden])"
    one.expect_texts(headline, "Eli kupa ikilisi alır.")
    one.tap("[name=leader][value='1']")
    one.expect_texts(headline, "Eli Ayşegül alır: kupa ikilisi.")
    one.assert_laid_out("a trick")
    one.tap("#referee [data-closes]")
    for page in (other, one):
        note_a_revoke(page)
    for control in ("#key-8", "#key-5"):
        one.tap(control)
    one.expect_texts(".pad__counts", "Karardan sonra: 9 / 3 / 4")
    one.tap("#save")
    one.wait_for(".unsaved li", count=2)
    one.assert_laid_out("an unsaved ruling")

    one.relay.line = Line.GOOD
    expect_saved(one, match, *DEALS, "hearts 9 3 4")
    assert saved_rulings(match) == ["revoke 1 1 -2 1"]
    other.expect_texts("#lines small [aria-hidden]", "8 → 9", "5 → 3", "3 → 4")
    assert one.run(CUT_NAMES) == []
    one.open(reverse("sheet:large", args=[match.pk]))
    one.assert_laid_out("large type with a ruling")
    assert one.run(TOTALS_IN_VIEW) == 3
