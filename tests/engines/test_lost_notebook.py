"""A notebook is lost when the site's address changes, and its link brings it back."""

import re
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command

from matches.models import Notebook
from tests.marks import exhaustive

from .browsers import LAN_HOST
from .page import DESKTOP, PHONE, SMALL_PHONE
from .steps import expect_saved, keep_deal, start_sheet

pytestmark = pytest.mark.slow


def check_layout(page, label):
    for size in (DESKTOP, PHONE, SMALL_PHONE):
        page.resize(size)
        page.assert_laid_out(label)


@pytest.mark.parametrize("page", ["webkit", "chromium", exhaustive("firefox")], indirect=True)
def test_the_hosts_command_and_a_pasted_link_bring_a_notebook_back(page):
    match = start_sheet(page)
    keep_deal(page, "spades", 9, 4)
    expect_saved(page, match, "spades 9 4 3")
    page.open("/")
    page.wait_for("#keep-link")

    # Cookies belong to a host name, so the browser has none for this one.
    page.host = LAN_HOST
    page.open("/")
    page.set_cookie(settings.LANGUAGE_COOKIE_NAME, "tr")
    page.open("/notebook/")
    check_layout(page, "lost notebook")
    page.tap("#open-link")
    printed = StringIO()
    call_command("find_notebook", match.names[0].upper(), stdout=printed)
    link = re.search(r"http://\S+", printed.getvalue())[0]

    page.fill("#id_text", link[:-5])
    page.tap("#open-pasted")
    page.wait_for(".field__error")
    check_layout(page, "cut link")
    page.fill("#id_text", f"Al bakalim: {link}.")
    page.tap("#open-pasted")
    page.tap("#join")
    page.wait_for(f"[id='{match.pk}']")
    check_layout(page, "found notebook")

    page.tap("#keep-link")
    page.wait_for("#link-saved")
    check_layout(page, "link to save")
    # The browser is not to write a file.
    page.run("() => addEventListener('click', (tap) => tap.preventDefault(), { once: true })")
    page.tap("#save-link")
    page.until(lambda _: Notebook.objects.get().link_offer == "saved", "() => 0")
    page.tap("#link-saved")
    page.wait_for(f"[id='{match.pk}']")
    page.wait_for("#keep-link", count=0)
