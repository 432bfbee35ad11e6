"""As with `batak --lan`: no secure context, so no clipboard API, service worker or wake lock."""

import pytest

from matches.models import Role
from tests.marks import exhaustive
from tests.sheet.posts import saved_lines

from .browsers import LAN_HOST
from .steps import expect_saved, keep_deal, play_deal, start_sheet

pytestmark = pytest.mark.slow

SECURE_FEATURES = """() => [
  isSecureContext, navigator.clipboard, navigator.serviceWorker, navigator.wakeLock,
  crypto.randomUUID,
].map(Boolean)"""


@pytest.mark.parametrize(
    "page", ["webkit", exhaustive("firefox"), exhaustive("chromium")], indirect=True
)
def test_keeping_score_sharing_and_playing_on_a_home_network(page):
    page.host = LAN_HOST
    match = start_sheet(page)
    assert page.run(SECURE_FEATURES) == [False] * 5
    keep_deal(page, "spades", 9, 4)
    expect_saved(page, match, "spades 9 4 3")

    page.go_offline()
    keep_deal(page, "hearts", 8, 5)
    page.wait_for(".unsaved")
    assert saved_lines(match) == ["spades 9 4 3"]
    page.go_online()
    expect_saved(page, match, "spades 9 4 3", "hearts 3 8 5")

    link = match.links.get(role=Role.WATCH).get_absolute_url()
    page.open(f"/match/{match.pk}/share/")
    page.tap(f"[data-copy$='{link}']")
    page.expect_texts(f"[data-copy$='{link}']", "Copied")
    page.run("() => { document.body.append(document.createElement('textarea')) }")
    page.tap("body > textarea")
    page.browser.paste()
    copied = f"http://{LAN_HOST}:{page.relay.port}{link}"
    page.until(copied, "() => document.activeElement.value")

    assert play_deal(page).count("play") == 16
