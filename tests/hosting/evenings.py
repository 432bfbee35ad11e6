"""Running an evening from browsers without a screen."""

import re
from html import unescape
from urllib.parse import urlsplit

from .sheets import score_deal

THREE_DEALS = ("clubs", "diamonds", "hearts")


def start_evening(organiser, names):
    """By Keep score, with matches of three deals. Returns its page."""
    organiser.submit("/sheet/new/", more="\n".join(names), deals="3")
    return organiser.location


def join_evening(guest, organiser, page, name):
    link = re.search(r"http://[^\s\"<]+/l/evening/[\w-]+/", organiser.open(f"{page}link/").text)
    guest.submit(urlsplit(link[0]).path, name=name)
    return guest


def start_round(organiser, page):
    """As the page proposes it. A `Press` holds only the last value of a repeated field."""
    shown = organiser.open(page)
    press = next(each for each in shown.presses if each.id == "start-round")
    repeated = {
        name: [unescape(each) for each in re.findall(f'name="{name}" value="(.*?)"', shown.text)]
        for name in ("seats", "callers")
    }
    return organiser.open(press.url, press.fields | repeated)


def tables_of(organiser, page):
    """The sheets of the running round."""
    return list(dict.fromkeys(re.findall(r'href="(/sheet/[\w-]{36}/)', organiser.open(page).text)))


def score_match(browser, sheet, *tricks):
    for contract in THREE_DEALS:
        sheet = score_deal(browser, sheet, contract, *tricks)


def end_evening(organiser, page):
    press = next(each for each in organiser.open(page).presses if each.id == "end-evening")
    return organiser.open(press.url, press.fields)
