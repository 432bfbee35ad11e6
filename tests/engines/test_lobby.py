"""Three devices meet in a lobby, one of them over a line that hangs."""

from urllib.parse import urlsplit

import pytest

from matches.models import Match
from matches.rules import Game
from tests.browser.relay import Line
from tests.marks import exhaustive

from .page import DESKTOP, PHONE, SMALL_PHONE

pytestmark = pytest.mark.slow
INVITES_IN_VIEW = """() => {
  scrollTo(0, 0);
  const button = [...document.querySelectorAll("#send, #copy")].find((each) => each.offsetWidth);
  return button.getBoundingClientRect().bottom <= document.querySelector(".places").offsetTop;
}"""


def check_layout(page, label):
    for size in (DESKTOP, SMALL_PHONE, PHONE):
        page.resize(size)
        page.assert_laid_out(label)


@pytest.mark.parametrize("engine", ["webkit", exhaustive("chromium")])
def test_friends_gather_in_a_lobby(new_page, engine):
    host, guest, last = (new_page(engine) for _ in range(3))
    guest.set_cookie("django_language", "tr")
    host.tap("#open-table")
    host.wait_for("#save-name")
    check_layout(host, "lobby nameless")
    host.fill("[name=name]", "Deniz")
    host.tap("#save-name")
    invitation = urlsplit(host.attribute("#invitation", "value")).path
    for page in (guest, last):
        page.open(invitation)
    last.fill("[name=name]", "Can")

    host.tap("#seat-2")
    host.screenshot("lobby menu")
    host.tap("#chair-left [value=expert]")
    guest.wait_for(".lobby-chair [href$=expert]")
    check_layout(guest, "lobby invitation")
    host.tap("#seat-2")
    host.tap("#chair-left [name=level][value='']")
    guest.wait_for(".lobby-chair [href$=expert]", count=0)
    guest.fill("[name=name]", "Gul")
    guest.tap("#take-seat")
    host.expect_texts("#chair-right .name", "Gul")
    check_layout(host, "lobby host")

    host.tap("#change-game")
    host.tap("#choose-game")
    host.tap("[name=game][value=blato]")
    host.screenshot("lobby game")
    host.relay.line = Line.HANGS
    host.tap("#save-game")
    host.expect_texts("#connection", "No connection. Trying again…")
    host.relay.line = Line.GOOD
    for page in (host, last):
        page.expect_texts(".lobby__rules h2", "Blato · 15 deals")
    guest.expect_texts(".lobby__rules h2", "Blato · 15 tur")
    check_layout(guest, "lobby guest")
    guest.resize((320, 480))
    assert guest.run(INVITES_IN_VIEW)

    # The name that was typed before all those changes is still in its field.
    last.tap("#take-seat")
    for page in (host, guest, last):
        page.wait_for("#table")
    match = Match.objects.get()
    assert (match.names, match.rules) == (("Deniz", "Gul", "Can"), Game.BLATO.rules)
