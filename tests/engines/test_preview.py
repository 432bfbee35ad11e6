"""A notebook's preview with all that it can say, and "Keep both" for a match that is there."""

import json

import pytest
from django.conf import settings
from django.test import Client

from matches.models import DailyAttempt, Match
from matches.records import write_notebook
from tests.marks import exhaustive
from tests.notebook.helpers import sheets, upload
from tests.notebook.test_devices import link_of

from .page import DESKTOP, PHONE, SMALL_PHONE

pytestmark = pytest.mark.slow

CHOOSE_FILE = """(text) => {
  const chosen = new DataTransfer();
  chosen.items.add(new File([text], "defter.json"));
  document.querySelector("[type=file]").files = chosen.files;
}"""


def preview(page, source, label):
    page.open("/notebook/files/")
    page.run(CHOOSE_FILE, json.dumps(source))
    page.tap("#upload")
    page.wait_for(".preview-buttons")
    for size in (DESKTOP, PHONE, SMALL_PHONE):
        page.resize(size)
        page.assert_laid_out(label)


@pytest.mark.parametrize("page", ["webkit", "chromium", exhaustive("firefox")], indirect=True)
def test_a_preview_lists_what_it_leaves_out_and_offers_to_keep_both(page):
    page.open("/")
    page.set_cookie(settings.LANGUAGE_COOKIE_NAME, "tr")
    sound = json.loads(write_notebook(sheets(1, "spades 9 4 3")))
    (match,) = sound["matches"]
    unfit = match | {"started_at": "Friday", "deals": [match["deals"][0] | {"note": "ç" * 141}]}
    faulty = match | {"id": "1", "first_announcer": 3}
    daily = {"day": "2026-01-01", "total": 2}
    preview(page, sound | {"matches": [unfit, faulty], "dailies": [daily]}, "preview")
    page.wait_for("#left-out li", count=1)
    page.wait_for("#unfit li", count=2)
    page.tap("#confirm")
    page.wait_for(".notice--good")
    assert (Match.objects.count(), DailyAttempt.objects.count()) == (1, 1)

    preview(page, sound, "already there")
    page.tap("label:has([value=add])")
    page.tap("#save-again")
    page.wait_for(".notice--good")
    assert Match.objects.count() == 2


@pytest.mark.parametrize("page", ["webkit", "chromium", exhaustive("firefox")], indirect=True)
def test_copies_that_a_merge_sets_aside_get_the_same_preview(page):
    page.set_cookie(settings.LANGUAGE_COOKIE_NAME, "tr")
    upload(other := Client(), write_notebook(sheets(2, "spades 9 4 3")))
    preview(page, json.loads(write_notebook(sheets(2, "spades 8 5 3"))), "new")
    page.tap("#confirm")
    page.wait_for(".notice--good")
    page.open(link_of(other))
    page.tap("#join")
    page.tap("#conflicts")
    page.wait_for(".preview-buttons")
    for size in (DESKTOP, SMALL_PHONE):
        page.resize(size)
        page.assert_laid_out("conflicts")
    page.tap("section:first-of-type label:has([value=add])")
    page.tap("#confirm")
    page.wait_for(".match-cards > li", count=3)
    page.wait_for("#conflicts", count=0)
