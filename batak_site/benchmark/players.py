"""People at a card table, who ask and post just what the table's scripts do."""

import re
from collections.abc import Callable
from http import HTTPStatus
from random import Random
from threading import Lock
from urllib.parse import urlencode, urlsplit
from uuid import UUID, uuid4

from matches.rules.standings import TRICKS_IN_DEAL

from .browser import Browser, Press, Reply
from .stream import Message, Stream

NAMES = ("Ayşe", "Mehmet", "Işıl")
# All but a deal's last card, which also scores it and deals the next.
ORDINARY_CARDS = 3 * TRICKS_IN_DEAL - 1
_PART_START = re.compile(r"(?=<\w+ [^>]*\bdata-(?:part|unchanged)\b)")


def fill_in(update: str, previous: str) -> str:
    """The whole table, from an update that leaves out the parts which have not changed."""
    if "data-unchanged" not in update:
        return update
    parts = zip(_PART_START.split(update), _PART_START.split(previous), strict=True)
    return "".join(old if new.startswith("<template") else new for new, old in parts)


class Player:
    """`table` is the latest reply that showed the table."""

    def __init__(self, browser: Browser) -> None:
        self.browser, self.url = browser, browser.location
        self.match_id = UUID(self.url.split("/")[-2])
        self._tab, self._lock = uuid4().hex, Lock()
        self._last_update = ""
        self.reload()

    def reload(self) -> None:
        self.table = self.browser.open(self.url)

    def poll(self) -> Reply:
        seen = {"since": self.table.attribute("data-version"), "cursor": self._cursor}
        return self._keep_if_newer(self.browser.fetch(f"{self.url}?{urlencode(seen)}"))

    def open_stream(self) -> Stream:
        query = urlencode({"seen": self.table.attribute("data-seen"), "tab": self._tab})
        return Stream(self.browser, f"{self.url}?{query}")

    def receive(self, update: Message) -> None:
        self._last_update = fill_in(update.data, self._last_update)
        self._keep_if_newer(Reply(HTTPStatus.OK, [], self._last_update.encode(), 0))

    def press(self, press: Press) -> Reply:
        return self._keep_if_newer(
            self.browser.fetch(press.url, press.fields | {"cursor": self._cursor, "tab": self._tab})
        )

    def button(self, button_id: str) -> Press | None:
        return next((press for press in self.table.presses if press.id == button_id), None)

    def choose(self, rng: Random) -> Press | None:
        """Any move on offer, or else the way on from a result."""
        moves = [press for press in self.table.presses if "move" in press.fields]
        return rng.choice(moves) if moves else self.button("tap-on")

    @property
    def has_a_turn(self) -> bool:
        return self.stage == "result" or "on-turn" in self.table.attribute("data-traits")

    @property
    def version(self) -> int:
        return int(self.table.attribute("data-version"))

    @property
    def stage(self) -> str:
        return self.table.attribute("data-stage")

    @property
    def _cursor(self) -> str:
        return self.table.attribute("data-cursor")

    def _keep_if_newer(self, reply: Reply) -> Reply:
        with self._lock:
            if _order(reply) >= _order(self.table):
                self.table = reply
        return reply


def _order(reply: Reply) -> list[int]:
    return [int(part) for part in reply.attribute("data-order").split(".") if part]


def against_bots(browser: Browser, level: str = "club") -> Player:
    browser.submit("/notebook/name/", name=NAMES[0])
    browser.submit("/table/quick/", level=level, deals="")
    return Player(browser)


def open_lobby(host: Browser) -> Reply:
    """The lobby, once its host has a name and it shows the invitation."""
    press = next(each for each in host.open("/").presses if each.id == "open-table")
    press = next(
        each for each in host.open(press.url, press.fields).presses if each.id == "save-name"
    )
    return host.open(press.url, press.fields | {"name": NAMES[0]})


def three_friends(new_browser: Callable[[], Browser], *, over_days: bool = False) -> list[Player]:
    host, *guests = (new_browser() for _ in NAMES)
    lobby = open_lobby(host)
    if over_days:
        press = next(each for each in lobby.presses if each.id == "pace-correspondence")
        host.open(press.url, press.fields)
    link = urlsplit(re.findall(r"http://[^\s\"<]+/l/[\w-]+/", lobby.text)[0]).path
    for guest, name in zip(guests, NAMES[1:], strict=True):
        guest.submit(link, name=name)
    return [Player(browser) for browser in (host, *guests)]


def next_move(players: list[Player], rng: Random) -> tuple[Player, Press]:
    """Bring everyone up to date, and find someone with something to press."""
    for player in players:
        player.poll()
    return next((player, press) for player in players if (press := player.choose(rng)))
