"""What a small phone must not cut off or cover."""

import pytest
from django.test import Client

from matches.core.access.cookie import COOKIE_NAME
from tests.marks import exhaustive
from tests.review.helpers import match_with, played_entries

from .page import DESKTOP, PHONE, SMALL_PHONE

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("page", ["webkit", exhaustive("chromium")], indirect=True),
]

# Of each name in these columns, the letters that are not cut off at the end.
ENDINGS = """(columns) => [...document.querySelectorAll(columns)].map((column) => {
  const end = column.querySelector(".split-name > :last-child") ?? column;
  const right = (each) => each.getBoundingClientRect().right;
  const isCut = end.scrollWidth > end.clientWidth || right(end) > right(column) + 1;
  return isCut ? "cut" : end.textContent.trim().slice(-3);
})"""
# In card widths.
SMALLEST_STEP = """() => {
  const cards = [...document.querySelectorAll("#hand .card")].map((c) => c.getBoundingClientRect());
  return Math.min(...cards.slice(1).map((card, at) => card.left - cards[at].left)) / cards[2].width;
}"""


def test_names_that_begin_alike_keep_their_ends(page):
    keeper, names = Client(), ("Abdurrahman", "Abdurrahim", "Can")
    match = match_with(keeper, *played_entries(3), names=names)
    page.set_cookie(COOKIE_NAME, keeper.cookies[COOKIE_NAME].value)
    columns = {
        f"/sheet/{match.pk}/": ".board__name, table .name, .score-table__call > bdi",
        f"/sheet/{match.pk}/large/": ".large__name",
        f"/match/{match.pk}/deal/1/": ".open-hand__plate .name",
        "/notebook/": ".match-card__seat .name",
    }
    for path, selector in columns.items():
        page.open(path)
        for size in (SMALL_PHONE, DESKTOP):
            page.resize(size)
            assert set(page.run(ENDINGS, selector)) == {"man", "him", "Can"}, (path, size)


def test_five_cards_lie_side_by_side(page):
    page.open("/learn/tricks/")
    page.wait_for('#table[aria-busy="false"] #hand .card', count=5)
    for size in (SMALL_PHONE, PHONE):
        page.resize(size)
        page.until(lambda step: step > 0.8, SMALLEST_STEP)
