"""Many tables at once against a real server. The browsers share the machine with it."""

import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from html import unescape
from http import HTTPStatus
from http.client import HTTPException
from importlib.util import find_spec
from random import Random
from statistics import quantiles

from matches.rules.standings import DEALS_IN_MATCH, TRICKS_IN_DEAL

from .browser import Reply
from .players import Player, against_bots, three_friends
from .positions import at, play_until
from .server import BATAK, GUNICORN, Server

MOVE_EVERY = 3.0
REPLY_WITHIN = 0.25
EXPERT_WITHIN = 1.0
MOST_TRIALS = 5


@dataclass
class Tally:
    replies: list[float] = field(default_factory=list)
    moves: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def note(self, reply: Reply) -> Reply:
        self.replies.append(reply.seconds)
        if reply.status >= HTTPStatus.BAD_REQUEST:
            self.errors.append(f"status {reply.status}")
        return reply

    def __str__(self) -> str:
        return (
            f"95% of {len(self.replies)} replies in {_p95(self.replies) * 1000:.0f} ms, "
            f"of {len(self.moves)} moves in {_p95(self.moves) * 1000:.0f} ms; "
            f"errors: {', '.join(sorted(set(self.errors))) or 'none'}"
        )


@dataclass
class Table:
    players: list[Player]
    move_due: float = 0.0


def club_evening(rng: Random, seconds: int) -> Iterator[str]:
    """Every other table has three friends; the rest have one person and two club bots."""
    servers: dict[str, Sequence[str]] = {"batak": BATAK}
    if find_spec("gunicorn"):
        servers["gunicorn"] = GUNICORN
    for name, command in servers.items():
        with Server(command) as server:
            yield f"tables at once under {name}:"
            yield from _most_that_hold(
                _Club(server, rng, ("friends", "club"), seconds),
                first=50,
                holds=lambda tally: _p95(tally.replies) <= REPLY_WITHIN,
            )


def expert_tables(rng: Random, seconds: int) -> Iterator[str]:
    """One person and two experts at each table, with the server kept to one core."""
    if not hasattr(os, "sched_setaffinity"):
        yield "expert tables on one core: this system cannot keep a process to one core"
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    with Server() as server:
        os.sched_setaffinity(0, cores)
        yield "expert tables on one core:"
        yield from _most_that_hold(
            _Club(server, rng, ("expert",), seconds),
            first=12,
            holds=lambda tally: _p95(tally.moves) <= EXPERT_WITHIN,
        )


@dataclass
class _Club:
    server: Server
    rng: Random
    kinds: Sequence[str]
    seconds: int
    tables: list[Table] = field(default_factory=list)

    def play(self, count: int) -> Tally:
        while len(self.tables) < count:
            self.tables.append(self._open_table(self.kinds[len(self.tables) % len(self.kinds)]))
        tally, start = Tally(), time.monotonic()
        people = [(table, player) for table in self.tables[:count] for player in table.players]
        for table in self.tables:
            table.move_due = start + self.rng.uniform(0, MOVE_EVERY)
        with ThreadPoolExecutor(len(people)) as pool:
            end = start + self.seconds
            for sitting in [pool.submit(_sit, *each, self.rng, tally, end) for each in people]:
                sitting.result()
        return tally

    def _open_table(self, kind: str) -> Table:
        """Somewhere in the middle of its match, with enough left to last the run."""
        browser = self.server.browser
        players = three_friends(browser) if kind == "friends" else [against_bots(browser(), kind)]
        position = at(self.rng.randrange(1, DEALS_IN_MATCH - 2), self.rng.randrange(TRICKS_IN_DEAL))
        play_until(players[0].match_id, self.rng, position)
        for player in players:
            player.reload()
        return Table(players)


def _most_that_hold(club: _Club, first: int, holds: Callable[[Tally], bool]) -> Iterator[str]:
    """Double the tables until they are too many, then halve the gap."""
    held, failed, count = 0, 0, first
    for _ in range(MOST_TRIALS):
        tally = club.play(count)
        yield f"  {count}: {tally}"
        if holds(tally) and not tally.errors:
            held = count
        else:
            failed = count
        count = (held + failed) // 2 if failed else 2 * held
        if count == held:
            break
    yield f"  the most that held: {held}"


def _sit(table: Table, player: Player, rng: Random, tally: Tally, end: float) -> None:
    poll_due = time.monotonic() + rng.uniform(0, player.poll_interval)
    while True:
        press = player.choose(rng)
        is_move = press is not None and "move" in press.fields
        # Tapping on from a result is no move, and does not use up the table's turn.
        press_due = table.move_due if is_move else 0 if press else end
        due = min(poll_due, press_due)
        if max(due, time.monotonic()) >= end:
            return
        time.sleep(max(0, due - time.monotonic()))
        stage = player.stage
        try:
            if press and press_due <= poll_due:
                if is_move:
                    table.move_due += MOVE_EVERY
                reply = tally.note(player.press(press))
                if is_move:
                    tally.moves.append(reply.seconds)
            else:
                tally.note(player.poll())
            if player.stage == "result" != stage:
                _fill_in_result(player, tally)
        except (OSError, HTTPException) as error:
            tally.errors.append(type(error).__name__)
            return
        poll_due = time.monotonic() + player.poll_interval


def _fill_in_result(player: Player, tally: Tally) -> None:
    """A result asks what the expert would have made of the cards, which is worked out then."""
    for url in re.findall(r'hx-get="([^"]+)"', player.table.text):
        part = tally.note(player.browser.fetch(unescape(url)))
        while part.presses:
            part = tally.note(player.browser.fetch(part.presses[0].url, part.presses[0].fields))


def _p95(seconds: list[float]) -> float:
    return quantiles(seconds, n=20, method="inclusive")[-1] if seconds[1:] else float("inf")
