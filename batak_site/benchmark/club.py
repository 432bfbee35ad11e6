"""Tables that are played against a real server, by browsers on the same machine."""

import re
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import astuple, dataclass, field
from html import unescape
from http import HTTPStatus
from http.client import HTTPException
from itertools import chain
from math import inf
from random import Random
from statistics import quantiles
from threading import Event, Thread

from matches.rules import HouseRules
from matches.rules.standings import TRICKS_IN_DEAL

from .browser import Browser, OverHttp, Reply
from .players import Player, against_bots, three_friends
from .positions import at, play_until
from .server import Server
from .stream import Stream

MOVE_EVERY = 3.0
# For the last updates to arrive. One that has not by then counts as never.
_GRACE = 3.0


def p95(seconds: list[float]) -> float:
    if not seconds[1:]:
        return inf
    return quantiles([min(each, 1000) for each in seconds], n=20, method="inclusive")[-1]


@dataclass
class Tally:
    replies: list[float] = field(default_factory=list)
    # From a tap until another person's page has it.
    updates: list[float] = field(default_factory=list)
    # From a tap against bots until the person can tap again.
    turns: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def note(self, reply: Reply) -> Reply:
        self.replies.append(reply.seconds)
        if reply.status >= HTTPStatus.BAD_REQUEST:
            self.errors.append(f"status {reply.status}")
        return reply

    def __str__(self) -> str:
        kinds = {"replies": self.replies, "updates": self.updates, "turns": self.turns}
        figures = [
            f"of {len(times)} {name} in {p95(times) * 1000:.0f} ms"
            for name, times in kinds.items()
            if times
        ]
        return f"95% {', '.join(figures)}; errors: {', '.join(sorted(set(self.errors))) or 'none'}"


class Table:
    """Somewhere in the middle of its match. `kind` is "friends", or the level of two bots."""

    def __init__(self, server: Server, kind: str, rng: Random) -> None:
        self.server, self.rng, self._news = server, rng, Event()
        is_solo = kind != "friends"
        self.players = (
            [against_bots(server.browser(), kind)] if is_solo else three_friends(server.browser)
        )
        position = at(rng.randrange(1, HouseRules().most_deals - 3), rng.randrange(TRICKS_IN_DEAL))
        play_until(self.players[0].match_id, rng, position)

    @contextmanager
    def pages_open(self, tally: Tally) -> Iterator[list[Stream]]:
        self._arrivals: dict[Player, list[tuple[int, float]]] = {each: [] for each in self.players}
        streams = []
        for player in self.players:
            player.reload()
            streams.append(stream := player.open_stream())
            stream.next("presence")
            Thread(target=self._follow, args=[player, stream, tally], daemon=True).start()
        try:
            yield streams
        finally:
            for stream in streams:
                stream.close()

    def play(self, tally: Tally, end: float, every: float) -> None:
        due, moves = time.monotonic() + self.rng.uniform(0, every), []
        while (player := self._someone_with_a_press(end)) and (press := player.choose(self.rng)):
            if "move" not in press.fields:
                # Tapping on from a result does not use up the table's turn.
                Thread(
                    target=self._fill_in_result, args=[player.browser, player.table, tally]
                ).start()
                tally.note(player.press(press))
                continue
            if due >= end:
                break
            time.sleep(max(0, due - time.monotonic()))
            start, due = time.monotonic(), due + every
            reply = tally.note(player.press(press))
            moves.append((player, int(reply.attribute("data-version") or 0), start))
            if len(self.players) == 1:
                is_back = self._someone_with_a_press(end + _GRACE)
                tally.turns.append(time.monotonic() - start if is_back else inf)
        for mover, version, start in moves:
            others = (player for player in self.players if player is not mover)
            tally.updates += [self._arrival(each, version, end + _GRACE) - start for each in others]

    def _someone_with_a_press(self, deadline: float) -> Player | None:
        while time.monotonic() < deadline:
            self._news.clear()
            for player in sorted(self.players, key=lambda each: each.stage != "result"):
                if player.has_a_turn:
                    return player
            self._news.wait(deadline - time.monotonic())
        return None

    def _arrival(self, player: Player, version: int, deadline: float) -> float:
        while True:
            self._news.clear()
            if times := [when for received, when in self._arrivals[player] if received >= version]:
                return times[0]
            if not self._news.wait(max(0, deadline - time.monotonic())):
                return inf

    def _follow(self, player: Player, stream: Stream, tally: Tally) -> None:
        try:
            while update := stream.next():
                player.receive(update)
                self._arrivals[player].append((player.version, time.monotonic()))
                self._news.set()
        except (OSError, HTTPException) as error:
            tally.errors.append(type(error).__name__)

    def _fill_in_result(self, own: Browser, result: Reply, tally: Tally) -> None:
        """A result asks what the expert would have made of the cards."""
        browser = Browser(OverHttp(self.server.address))
        browser.cookies = own.cookies
        for url in map(unescape, re.findall(r'hx-get="([^"]+/par/)"', result.text)):
            for press in tally.note(browser.fetch(url)).presses:
                tally.note(browser.fetch(press.url, press.fields))
                stream = Stream(browser, f"{url}?seen=0")
                # The trial may end, and its server stop, before the answer.
                with suppress(OSError, HTTPException):
                    stream.next()
                stream.close()


def play_together(
    tables: Sequence[Table], seconds: float, every: float = MOVE_EVERY
) -> list[Tally]:
    """A tally for each table."""
    tallies = [Tally() for _ in tables]
    with ExitStack() as pages, ThreadPoolExecutor(len(tables)) as pool:
        for table, tally in zip(tables, tallies, strict=True):
            pages.enter_context(table.pages_open(tally))
        end = time.monotonic() + seconds
        runs = [
            pool.submit(t.play, tally, end, every) for t, tally in zip(tables, tallies, strict=True)
        ]
        for run, tally in zip(runs, tallies, strict=True):
            if error := run.exception():
                tally.errors.append(repr(error))
    return tallies


def added_up(tallies: Sequence[Tally]) -> Tally:
    return Tally(*(list(chain(*lists)) for lists in zip(*map(astuple, tallies), strict=True)))
