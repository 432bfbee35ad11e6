"""What a real server holds."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from random import Random

from .club import Table, Tally, added_up, p95, play_together
from .server import BATAK, GUNICORN, Server

WITHIN = 0.25
EXPERTS_WITHIN = 1.0
MOST_TRIALS = 5
IDLE_SECONDS = 10


def club_evening(rng: Random, seconds: int) -> Iterator[str]:
    """Every other table has three friends; the rest have one person and two club bots."""
    kinds = ("friends", "club")
    with Server(BATAK) as server:
        yield "tables at once under batak:"
        yield from _most_that_hold(
            server,
            kinds,
            rng,
            seconds,
            100,
            lambda t: max(p95(t.replies), p95(t.updates)) <= WITHIN,
        )
    if find_spec("gunicorn"):
        with Server(GUNICORN) as server:
            yield "tables at once under gunicorn, where pages poll and only replies count:"
            yield from _most_that_hold(
                server, kinds, rng, seconds, 50, lambda tally: p95(tally.replies) <= WITHIN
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
            server, ("expert",), rng, seconds, 12, lambda tally: p95(tally.turns) <= EXPERTS_WITHIN
        )


def quiet_table(rng: Random, seconds: int) -> Iterator[str]:
    with Server() as server:
        table = Table(server, "friends", rng)
        yield f"three friends on a quiet server: {play_together([table], seconds, every=0.2)[0]}"
        with table.pages_open(Tally()) as streams:
            before = sum(stream.requests for stream in streams)
            time.sleep(IDLE_SECONDS)
            requests = sum(stream.requests for stream in streams) - before
        yield f"requests from three idle pages in {IDLE_SECONDS} s: {requests}"


def _most_that_hold(
    server: Server,
    kinds: Sequence[str],
    rng: Random,
    seconds: int,
    count: int,
    holds: Callable[[Tally], bool],
) -> Iterator[str]:
    """Double the tables until they are too many, then halve the gap."""
    held, failed = 0, 0
    tables: list[Table] = []
    for _ in range(MOST_TRIALS):
        server.wait_until_idle()
        tables += [Table(server, kinds[n % len(kinds)], rng) for n in range(len(tables), count)]
        with server.watching_memory() as megabytes:
            tally = added_up(play_together(tables[:count], seconds))
        yield f"  {count}: {tally}" + (f"; memory: {max(megabytes):.0f} MB" if megabytes else "")
        if holds(tally) and not tally.errors:
            held = count
        else:
            failed = count
        count = (held + failed) // 2 if failed else 2 * held
        if count == held:
            break
    yield f"  the most that held: {held}"
