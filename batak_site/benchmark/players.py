"""People at a card table, who ask and post just what the table's scripts do."""

import re
from collections.abc import Callable
from http import HTTPStatus
from random import Random
from urllib.parse import urlencode, urlsplit
from uuid import UUID

from .browser import Browser, Press, Reply

NAMES = ("Ayşe", "Mehmet", "Işıl")
# In seconds, as in static/table/server.js.
WAITING_FOR_OTHERS = 0.5
NOTHING_EXPECTED = 2.5


class Player:
    """`table` is the latest reply that showed the table."""

    def __init__(self, browser: Browser) -> None:
        self.browser, self.url = browser, browser.location
        self.match_id = UUID(self.url.split("/")[-2])
        self.reload()

    def reload(self) -> None:
        self.table = self.browser.open(self.url)

    def poll(self) -> Reply:
        seen = {"since": self.table.attribute("data-version"), "cursor": self._cursor}
        return self._take_in(self.browser.fetch(f"{self.url}?{urlencode(seen)}"))

    def press(self, press: Press) -> Reply:
        return self._take_in(self.browser.fetch(press.url, press.fields | {"cursor": self._cursor}))

    def button(self, button_id: str) -> Press | None:
        return next((press for press in self.table.presses if press.id == button_id), None)

    def choose(self, rng: Random) -> Press | None:
        """Any move on offer, or else the way on from a result or a waiting bot."""
        moves = [press for press in self.table.presses if "move" in press.fields]
        return rng.choice(moves) if moves else self.button("tap-on") or self.button("nudge")

    @property
    def stage(self) -> str:
        return self.table.attribute("data-stage")

    @property
    def poll_interval(self) -> float:
        relaxed = {"on-turn", "alone"} & {*self.table.attribute("data-traits").split()}
        return NOTHING_EXPECTED if relaxed or self.stage == "result" else WAITING_FOR_OTHERS

    @property
    def _cursor(self) -> str:
        return self.table.attribute("data-cursor")

    def _take_in(self, reply: Reply) -> Reply:
        if reply.status != HTTPStatus.NO_CONTENT and reply.attribute("data-cursor"):
            self.table = reply
        return reply


def against_bots(browser: Browser, level: str = "club") -> Player:
    browser.submit("/table/new/", name=NAMES[0], right=level, left=level)
    return Player(browser)


def three_friends(new_browser: Callable[[], Browser]) -> list[Player]:
    host, *guests = (new_browser() for _ in NAMES)
    lobby = host.submit("/table/new/", name=NAMES[0], right="friend", left="friend")
    link = urlsplit(re.findall(r"http://[^\s\"<]+/l/[\w-]+/", lobby.text)[0]).path
    for guest, name in zip(guests, NAMES[1:], strict=True):
        guest.submit(link, name=name)
    return [Player(browser) for browser in (host, *guests)]


def next_move(players: list[Player], rng: Random) -> tuple[Player, Press]:
    """Bring everyone up to date, and find someone with something to press."""
    for player in players:
        player.poll()
    return next((player, press) for player in players if (press := player.choose(rng)))
