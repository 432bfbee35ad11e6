"""The offers of notifications, which the tour cannot show: its site has no HTTPS address."""

import pytest

from matches.core.access.cookie import COOKIE_NAME
from matches.models import Match
from tests.evenings import helpers as evenings
from tests.marks import exhaustive
from tests.push.helpers import table_before_a_turn
from tests.table.party import Party

from .page import DESKTOP, PHONE, SMALL_PHONE

pytestmark = pytest.mark.slow
# Without a `PushManager`, the browser can reach no push service either.
SAFARI_ON_AN_IPHONE = "delete window.PushManager; navigator.standalone = false;\n"
IS_IN_VIEW = """(selector) => {
  scrollTo(0, 0);
  const control = document.querySelector(selector);
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.mark.parametrize("engine", ["webkit", exhaustive("chromium")])
def test_each_offer_fits_and_leads_an_iphone_to_the_steps(
    new_page, engine, client, settings, rewrite_static
):
    settings.PUBLIC_URL = "https://batak.example.org"
    rewrite_static("push/push.js", lambda script: SAFARI_ON_AN_IPHONE + script)
    table, lobby = table_before_a_turn(), Party(seated=False)
    Match.objects.update(pace="correspondence")
    evening = evenings.evening_without_group(client)
    guest = evenings.guest_called("Can", evening)
    evenings.start_round(client, evening, evenings.SEVEN[:6])
    page = new_page(engine)

    def check_layout(label):
        for size in (DESKTOP, PHONE, SMALL_PHONE):
            page.resize(size)
            page.assert_laid_out(f"push {label}")

    for label, visitor, address, control in (
        ("table", table.clients[1], table.url(), "#notify-me"),
        ("lobby", lobby.clients[0], lobby.url(), "#notify-me"),
        ("evening", guest, evenings.url("guest", evening), "#notify-me"),
        ("me", guest, "/settings/", "#push-switch [value=on]"),
    ):
        page.browser.forget_cookies()
        page.set_cookie("django_language", "tr")
        page.set_cookie(COOKIE_NAME, visitor.cookies[COOKIE_NAME].value)
        page.open(address)
        page.wait_for("html[data-push=offered]")
        check_layout(label)
        if label == "lobby":
            assert page.run(IS_IN_VIEW, "#notify-me")
            assert page.run(IS_IN_VIEW, "#copy")
        page.tap(control)
        page.wait_for("#copy-link")
    check_layout("iphone")
