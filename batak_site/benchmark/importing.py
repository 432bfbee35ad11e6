"""Ten years of score sheets in one file, from the upload until the last is saved."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import quantiles
from threading import Event
from time import perf_counter, sleep
from uuid import uuid4

from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from matches.records import Record, write_notebook
from matches.records.workbook import write_workbook
from matches.rules import Announcement, Line, Standings
from matches.rules.seats import SEATS, by_seat
from matches.rules.standings import TRICKS_IN_DEAL

from .browser import Browser, Reply
from .server import Server

MATCHES = 3_000
PEOPLE = [f"Oyuncu {number}" for number in range(12)]
_FIRST_EVENING = datetime(2016, 1, 5, 18, tzinfo=UTC)
# In seconds.
_LOOK_EVERY, _WRITE_EVERY = 0.2, 0.05


def ten_years_of_sheets(rng: Random) -> Iterator[str]:
    records = [_sheet(rng, number) for number in range(MATCHES)]
    yield from _import("a notebook's file", write_notebook(records))
    yield from _import("a CSV sheet", "\n".join(map(";".join, _rows(records))).encode())
    yield from _import("a workbook", write_workbook({"Batak": list(_rows(records))}))


def _import(kind: str, file: bytes) -> Iterator[str]:
    with Server() as server, ThreadPoolExecutor(1) as pool:
        browser, is_over = server.browser("en"), Event()
        waits = pool.submit(_waits_to_write, is_over)
        try:
            start = perf_counter()
            confirm = next(
                p for p in upload_and_preview(browser, file).presses if "seen" in p.fields
            )
            previewed = perf_counter()
            result = _when_done(browser, browser.open(browser.location, confirm.fields))
            saved = perf_counter()
            again = upload_and_preview(browser, file)
            known = perf_counter()
        finally:
            is_over.set()
    if f"{MATCHES} matches were added" not in result.text or 'id="confirm"' in again.text:
        raise RuntimeError("The matches were not saved once each.")
    yield f"{MATCHES:,} matches in {kind}, from upload to saved: {saved - start:.1f} s"
    yield f"  the preview after {previewed - start:.1f} s"
    yield f"  the same file again, until its preview knows them all: {known - saved:.1f} s"
    *_, usual = quantiles(waits.result(), n=20)
    yield f"  another writer waits, 95%: {usual:.0f} ms, longest: {max(waits.result()):.0f} ms"


def _sheet(rng: Random, number: int) -> Record:
    standings = Standings(first_announcer=rng.choice(SEATS))
    while not standings.finished:
        left = [c for c in standings.remaining(standings.announcer) if c is not Announcement.PAS]
        takers = rng.choices(SEATS, standings.targets, k=TRICKS_IN_DEAL)
        standings = standings.add(Line(rng.choice(left), by_seat(map(takers.count, SEATS))))
    return Record(
        by_seat(sorted(rng.sample(PEOPLE, len(SEATS)), key=PEOPLE.index)),
        standings.first_announcer,
        entries=standings.lines,
        id=str(uuid4()),
        started_at=_FIRST_EVENING + timedelta(weeks=number // 6, minutes=40 * (number % 6)),
    )


def _rows(records: Sequence[Record]) -> Iterator[list[str]]:
    """A column for each person, filled where they play."""
    yield ["date", "deal", "announcer", "announcement", *PEOPLE]
    for record in records:
        assert record.started_at
        day = str(record.started_at.date())
        for row in record.position.standings.rows:
            tricks = dict(zip(record.players, map(str, row.tricks or ()), strict=True))
            said = [day, str(row.number), record.players[row.announcer], row.announcement.value]
            yield said + [tricks.get(name, "") for name in PEOPLE]


def upload_and_preview(browser: Browser, file: bytes) -> Reply:
    address = reverse("notebook:upload")
    fields = browser.open(address).presses[0].fields | {"file": ContentFile(file, "batak")}
    headers = {**browser.usual_headers, "Content-Type": MULTIPART_CONTENT}
    reply = browser.transport("POST", address, headers, encode_multipart(BOUNDARY, fields))
    browser.keep_cookies(reply)
    return _when_done(browser, browser.open(reply.header("Location")))


def _when_done(browser: Browser, page: Reply) -> Reply:
    while "<progress" in page.text:
        sleep(_LOOK_EVERY)
        page = browser.open(browser.location)
    return page


def _waits_to_write(is_over: Event) -> list[float]:
    """In milliseconds, for SQLite's one write lock, as a move at some table would."""
    waits = []
    while not is_over.wait(_WRITE_EVERY):
        start = perf_counter()
        with transaction.atomic():
            waits.append((perf_counter() - start) * 1000)
    connection.close()
    return waits
