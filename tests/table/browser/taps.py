"""Driving the card table as a player would."""

from urllib.parse import urlsplit

from django.urls import resolve

from matches.models import Match, Role
from matches.table.state import load_table
from tests.browser.clock import run_until, stopped
from tests.games import NAMES
from tests.table.party import Party, rig

READY = '#table[aria-busy="false"]'
SMALL_PHONE = {"width": 320, "height": 568}
PLAYING = ("announce spades", "start")

# What to tap at each stage, in order.
TAPS = {
    "announce": [".announcement:enabled"],
    "kupon": ["[name=take]", ".slot--offered", "#start"],
    "bury": [*["[name=bury]:not(:checked)"] * 4, "#bury"],
    "draw": [".source button, #stop"],
    "play": [".slot--playable"],
    "result": ["#tap-on"],
}


def settled(page):
    """Wait until the table takes taps, and name its stage."""
    if page in stopped:
        run_until(page, READY)
    return page.locator(READY).get_attribute("data-stage")


def tap(page, selector):
    page.locator(selector).first.click()
    return settled(page)


def take_turn(page, stage):
    for selector in TAPS[stage]:
        stage = tap(page, selector)
    return stage


def match_on(page):
    return Match.objects.get(pk=resolve(urlsplit(page.url).path).kwargs["match_id"])


def moves_on(page):
    return [str(move) for move in load_table(match_on(page)).deal.moves]


def rigged(pages, dealt, *moves, **position):
    rig(match_on(pages[0]), dealt, *moves, **position)
    for page in pages:
        page.reload()
        settled(page)


def sit_at(page, party, seat):
    """Take the seat over from its test client, which saves loading the pages on the way."""
    page.context.add_cookies(
        [
            {"name": name, "value": cookie.value, "domain": "localhost", "path": "/"}
            for name, cookie in party.clients[seat].cookies.items()
        ]
    )
    page.goto(party.url())
    settled(page)
    return page


def sit_with_bots(page, dealt, *moves, **position):
    party = Party("club", "club")
    rig(party.match, dealt, *moves, **position)
    return sit_at(page, party, 0)


def open_table(page, name=NAMES[0]):
    page.goto("/")
    page.click("#open-table")
    page.fill("[name=name]", name)
    page.click("#save-name")
    return page.input_value("#invitation")


def sit_with_friends(pages):
    """The first page opens a table, and the others join by its link. Clocks must be stopped."""
    link = open_table(pages[0])
    for page, name in zip(pages[1:], NAMES[1:], strict=True):
        page.goto(link)
        page.fill("[name=name]", name)
        page.click("#take-seat")
        page.wait_for_url("**/table/*/")
    pages[0].wait_for_selector("#table")
    for page in pages:
        settled(page)
    return pages


def watch(page, match):
    page.goto(match.links.get(role=Role.WATCH).get_absolute_url())
    page.click("#accept")
    settled(page)
    return page
