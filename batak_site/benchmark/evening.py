"""A club night with a board: how long a saved deal takes to appear on the television."""

import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http import HTTPStatus
from math import inf
from random import Random
from statistics import median
from threading import Condition, Thread
from uuid import uuid4

from matches.evenings.actions.rounds import start_round
from matches.evenings.state import load_evening
from matches.models import Evening, Role
from matches.models.evening import MOST_AT_AN_EVENING
from matches.rules.seats import SEATS

from .browser import Browser, Reply
from .club import p95
from .server import Server
from .stream import Stream

DEALS_IN_A_MATCH = 3
# The earlier rounds only give the evening a past, so nobody watches them.
EARLIER_ROUNDS, MEASURED_ROUNDS = 2, 2
# In seconds. A deal that has not reached the board by then counts as never.
_GRACE = 5


class Board:
    """Notes when each table's deals first appear."""

    def __init__(self) -> None:
        self._arrivals: dict[tuple[int, int], float] = {}
        self._news = Condition()

    def receive(self, update: str) -> None:
        now = time.monotonic()
        with self._news:
            for table, deals in re.findall(r'id="table-(\d+)" data-deals="(\d+)"', update):
                for deal in range(1, int(deals) + 1):
                    self._arrivals.setdefault((int(table), deal), now)
            self._news.notify_all()

    def arrival(self, table: int, deal: int) -> float:
        with self._news:
            self._news.wait_for(lambda: (table, deal) in self._arrivals, _GRACE)
            return self._arrivals.get((table, deal), inf)


class Night:
    """At each table one phone keeps the score, one shows the sheet, and one its player's page."""

    def __init__(self, server: Server, people: int) -> None:
        self.server, self.processor_seconds = server, 0.0
        self.organiser, self.television = server.browser(), server.browser()
        names = [f"Oyuncu {number}" for number in range(1, people + 1)]
        typed = {f"name_{seat}": names[seat] for seat in SEATS}
        typed |= {"more": "\n".join(names[len(SEATS) :]), "deals": str(DEALS_IN_A_MATCH)}
        self.organiser.submit("/sheet/new/", **typed)
        self.url = self.organiser.location
        self.evening = Evening.objects.get(pk=self.url.split("/")[2])
        self.link = self.evening.link_for(Role.KEEP)
        self.phones = {name: server.browser() for name in names}
        for name, phone in self.phones.items():
            phone.submit(self.link, name=name)

    def play_round(self, rng: Random, every: float, *, watched: bool) -> list[float]:
        """Each table saves a deal `every` so many seconds. Returns the delays, if `watched`."""
        state = load_evening(Evening.objects.get(pk=self.evening.pk))
        start_round(self.evening, uuid4(), state.next_number, state.proposal)
        matches = self.evening.matches.filter(round=self.evening.rounds.last())
        tables = [[self.phones[name] for name in m.names] for m in matches.order_by("table_number")]
        for table in tables:
            for phone in table[: 2 if watched else 1]:
                phone.submit(f"{self.url}me/")
        board, first_deals = Board(), [rng.uniform(0, every) for _ in tables]
        with ExitStack() as pages, ThreadPoolExecutor(len(tables) if watched else 1) as pool:
            if watched:
                pages.enter_context(_open(self.television, f"{self.link}board/", board.receive))
                pages.enter_context(_open(self.organiser, self.url))
                for keeper, reader, third in tables:
                    pages.enter_context(_open(keeper, keeper.location))
                    pages.enter_context(_open(reader, reader.location))
                    pages.enter_context(_open(third, f"{self.url}me/"))
            before = self.server.processor_seconds
            runs = [
                pool.submit(_keep_score, table[0], wait, every)
                for table, wait in zip(tables, first_deals, strict=True)
            ]
            saves = [run.result() for run in runs]
            self.processor_seconds += self.server.processor_seconds - before if watched else 0
            return [
                board.arrival(table, deal) - tapped
                for table, taps in enumerate(saves if watched else [], 1)
                for deal, tapped in enumerate(taps, 1)
            ]


def _open(
    browser: Browser, url: str, receive: Callable[[str], None] = lambda update: None
) -> closing[Stream]:
    stream = Stream(browser, f"{url}?seen={browser.open(url).attribute('data-seen')}")
    stream.next("alive")

    def follow() -> None:
        while update := stream.next():
            receive(update.data)

    Thread(target=follow, daemon=True).start()
    return closing(stream)


def _keep_score(phone: Browser, wait: float, every: float) -> list[float]:
    """Enters each call, and half a period later its tricks. Returns when Save was tapped."""
    sheet, taps, due = phone.open(phone.location), [], time.monotonic() + wait
    for _ in range(DEALS_IN_A_MATCH):
        time.sleep(max(0, due - time.monotonic()))
        sheet = _press(phone, sheet, "announce-spades", {})
        fields = re.findall(r'<input type="number"[^>]* name="(tricks-\d+)"', sheet.text)
        time.sleep(max(0, due + every / 2 - time.monotonic()))
        taps.append(time.monotonic())
        sheet = _press(phone, sheet, "save", dict(zip(fields, ("9", "4", "3"), strict=False)))
        due += every
    return taps


def _press(phone: Browser, sheet: Reply, button: str, typed: dict[str, str]) -> Reply:
    press = next(each for each in sheet.presses if each.id == button)
    reply = phone.fetch(press.url, press.fields | typed | {"request_id": uuid4().hex})
    if reply.status != HTTPStatus.OK:
        raise RuntimeError(f"The sheet answered {button} with status {reply.status}.")
    return reply


def deal_to_the_board(rng: Random, seconds: int, people: int = MOST_AT_AN_EVENING) -> Iterator[str]:
    with Server() as server:
        night = Night(server, people)
        for _ in range(EARLIER_ROUNDS):
            night.play_round(rng, 0, watched=False)
        delays = []
        for _ in range(MEASURED_ROUNDS):
            delays += night.play_round(rng, seconds, watched=True)
    yield (
        f"a saved deal reaches the board, with {people // len(SEATS)} tables and {people} phones: "
        f"median {median(delays) * 1000:.0f} ms, 95% of {len(delays)} in "
        f"{p95(delays) * 1000:.0f} ms, slowest {max(delays) * 1000:.0f} ms"
    )
    each = night.processor_seconds / len(delays) * 1000
    yield f"the server's processor time for a call and its deal, on all pages: {each:.0f} ms"
