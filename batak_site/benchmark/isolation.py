"""What others wait for while one visitor, or the database, keeps the server busy."""

import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http import HTTPStatus
from random import Random
from threading import Event

from django.db import transaction
from django.urls import reverse

from matches.models import Notebook
from matches.records.workbook import write_workbook

from .browser import Browser
from .club import Table, p95, play_together
from .importing import upload_and_preview
from .notebook import add_matches
from .players import against_bots
from .server import Server

UPLOADS, DOWNLOADS, STALLED_UPLOADS = 4, 6, 200
SEASON_MATCHES = 10_000
ROWS, COLUMNS = 30_000, 30
STALLED_BYTES = 2_400_000
# In seconds.
_EVERY = 0.2


def busy_neighbour(rng: Random, seconds: int) -> Iterator[str]:
    workbook = write_workbook({"Batak": [["x"] * COLUMNS] * ROWS})
    with Server() as server:
        owner = against_bots(server.browser())
        with transaction.atomic():
            add_matches(
                [Notebook.objects.get(accesses__match=owner.match_id)] * SEASON_MATCHES, rng
            )

        def upload() -> None:
            upload_and_preview(server.browser("en"), workbook)

        def download() -> None:
            browser = server.browser()
            browser.cookies = owner.browser.cookies
            if (status := browser.open(reverse("season:workbook")).status) != HTTPStatus.OK:
                raise RuntimeError(f"The download was answered with {status}.")

        yield f"beside {UPLOADS} uploads of a workbook with {ROWS * COLUMNS:,} cells:"
        yield _beside(upload, UPLOADS, server, rng, seconds)
        yield f"beside {DOWNLOADS} downloads of a season of {SEASON_MATCHES:,} matches:"
        yield _beside(download, DOWNLOADS, server, rng, seconds)
    with Server() as server:
        yield _while_locked(server, rng)
        yield _with_stalled_uploads(server)


def _beside(
    work: Callable[[], None], at_once: int, server: Server, rng: Random, seconds: int
) -> str:
    table, is_over = Table(server, "friends", rng), Event()

    def repeat() -> None:
        while not is_over.is_set():
            work()

    with ThreadPoolExecutor(at_once + 1) as pool:
        workers = [pool.submit(repeat) for _ in range(at_once)]
        home = pool.submit(_visits, server.browser(), reverse("home"), seconds)
        (tally,) = play_together([table], seconds, every=_EVERY)
        is_over.set()
    for each in workers:
        each.result()
    return f"  home, 95%: {p95(home.result()) * 1000:.0f} ms; a table of friends: {tally}"


def _while_locked(server: Server, rng: Random) -> str:
    """Opening a table records the player's presence, and so waits for the lock."""
    table = Table(server, "friends", rng)
    with ThreadPoolExecutor() as pool, transaction.atomic():
        streams = [pool.submit(player.open_stream) for player in table.players * 2]
        waits = _visits(server.browser(), "/rules/", 4)
    for stream in streams:
        stream.result().close()
    return f"the rules while the database is locked, 95%: {p95(waits) * 1000:.0f} ms"


def _with_stalled_uploads(server: Server) -> str:
    head = (
        f"POST {reverse('notebook:upload')} HTTP/1.1\r\nHost: localhost\r\n"
        f"Content-Type: multipart/form-data; boundary=x\r\nContent-Length: {2 * STALLED_BYTES}"
    )
    host, port = server.address.split(":")
    with server.watching_memory() as megabytes, ExitStack() as stack:
        time.sleep(2)
        before = max(megabytes, default=0)
        for _ in range(STALLED_UPLOADS):
            line = stack.enter_context(closing(socket.create_connection((host, int(port)))))
            line.sendall(f"{head}\r\n\r\n".encode() + bytes(STALLED_BYTES))
        waits = _visits(server.browser(), reverse("home"), 3)
    more = max(megabytes, default=0) - before
    return (
        f"{STALLED_UPLOADS} uploads that stall: {more:.0f} MB more memory; "
        f"home, 95%: {p95(waits) * 1000:.0f} ms"
    )


def _visits(browser: Browser, path: str, seconds: float) -> list[float]:
    waits, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(_EVERY)
        waits.append(browser.open(path).seconds)
    return waits
