"""Friends play over days: they close their pages and come back, once on a line that hangs."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from matches.core.access.cookie import COOKIE_NAME
from matches.core.live.notifications import match_topic, publish
from matches.models import Match, Role, Seat
from tests.browser.relay import Line
from tests.core.helpers import visitor_by
from tests.marks import exhaustive
from tests.table.party import MIXED, Party, let_time_pass, rig

from .page import DESKTOP, PHONE, SMALL_PHONE

pytestmark = pytest.mark.slow

READY = '#table[aria-busy="false"]'
NOTE_BADGE = """
navigator.setAppBadge = async (count) => { document.documentElement.dataset.badge = count; };
"""


def check_layout(page, label):
    for size in (DESKTOP, SMALL_PHONE, PHONE):
        page.resize(size)
        page.assert_laid_out(f"days {label}")


def expect_badge(page, count):
    page.wait_for(f'html[data-badge="{count}"]')


def play(page, card):
    page.tap(f'{READY} .slot--playable[value="play {card}"]')


def choose_in_menu(page, button):
    page.tap("#open-menu")
    page.tap(button)


@pytest.mark.parametrize("engine", ["webkit", exhaustive("chromium")])
def test_friends_come_and_go_and_then_agree_to_play_together(new_page, rewrite_static, engine):
    rewrite_static("core/preferences.js", lambda script: script + NOTE_BADGE)
    host, guest = new_page(engine), new_page(engine)
    # The guest has another table, which waits for them.
    other = Party(pace="correspondence", names=("Gül", "Ömer", "Can"))
    rig(other.match, MIXED)
    guest.set_cookie(COOKIE_NAME, other.clients[0].cookies[COOKIE_NAME].value)
    guest.set_cookie("django_language", "tr")

    host.tap("#open-table")
    host.fill("[name=name]", "Deniz")
    host.tap("#save-name")
    invitation = urlsplit(host.attribute("#invitation", "value")).path
    host.tap("#pace-correspondence")
    host.wait_for("#pace-correspondence[aria-pressed=true]")
    check_layout(host, "lobby")
    host.open("/")
    guest.open(invitation)
    check_layout(guest, "invitation")
    guest.tap("#take-seat")
    guest.wait_for("#lobby-game #pace")
    guest.open("/")

    match = Match.objects.exclude(pk=other.id).get()
    party = Party.at(match.pk, visitor_by(match.links.get(role=Role.PLAY), name="Mehmet"))
    rig(party.match, MIXED, "announce spades", "start")
    tile = f'.tile[href="{party.url()}"]'
    expect_badge(host, 1)
    host.tap(tile)
    play(host, "S4")
    expect_badge(host, 0)
    host.open("/")

    expect_badge(guest, 2)
    check_layout(guest, "home")
    guest.tap(tile)
    guest.wait_for(READY)
    guest.relay.line = Line.HANGS
    play(guest, "SQ")
    guest.wait_for("#connection:not(:empty)")
    guest.relay.line = Line.GOOD
    guest.wait_for("#next-table")
    party.move(2, "play S5")
    guest.wait_for("#recap")
    check_layout(guest, "recap")
    play(guest, "H2")
    guest.wait_for(f"{READY} #next-table")
    expect_badge(guest, 1)
    check_layout(guest, "next table")
    guest.tap("#next-table")
    guest.wait_for(f'#table[data-url="{other.url()}"]')

    # Home catches up by itself after a dead line.
    host.expect_texts(f"{tile} .tile__game > span", "Mehmet’s turn")
    host.screenshot("days home waiting")
    host.relay.line = Line.DROPS
    host.wait_for("#connection:not(:empty)")
    party.post(2, "react", reaction="oops")
    party.move(2, "play H6")
    host.relay.line = Line.GOOD
    host.expect_texts(f"{tile} em", "Your turn")
    host.tap(tile)
    host.expect_texts(".callout--reaction", "Oops!")
    host.expect_texts("#recap span[data-say-once]", "Gül took the last trick.")

    guest.open(party.url())
    let_time_pass(party.match, timedelta(days=3).total_seconds())
    publish(match_topic(party.id))
    guest.wait_for("#hand-to-bot")
    check_layout(guest, "overdue")
    host.tap("#open-menu")
    host.screenshot("days menu")
    host.tap("#ask-for-bot")
    host.wait_for("#come-back")
    guest.open("/")
    while len(party.deal.tricks) < 3:
        mover = other.clients[0] if party.deal.turn == 1 else party.clients[2]
        Party.at(party.id, mover).move(party.deal.turn, party.deal.legal_moves[0])
    # A look at the table does not take the seat from the bot.
    host.open(party.url())
    host.wait_for(f"{READY} #open-recap")
    check_layout(host, "stand-in")
    assert Seat.objects.get(away=True).name == "Deniz"
    host.tap(f"{READY} #open-recap")
    host.wait_for("#so-far .last-trick", count=3)
    host.screenshot("days missed")
    host.tap("#so-far [data-closes]")
    host.tap(f"{READY} #come-back")
    host.wait_for("#come-back", count=0)

    guest.open(party.url())
    choose_in_menu(host, "#propose-live")
    guest.wait_for("#agree-pace")
    check_layout(guest, "proposal")
    host.wait_for("#decline-pace")
    host.screenshot("days proposed")
    party.post(2, "pace", pace="live")
    guest.tap(f"{READY} #agree-pace")
    host.wait_for('#table[data-traits~="live"]')
    host.wait_for("#ask-for-bot[hidden]")
    assert party.match.pace == "live"
