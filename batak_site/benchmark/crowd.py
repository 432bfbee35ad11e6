"""Taps at one table while the server has all the long work that it can be given."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from random import Random
from time import perf_counter
from uuid import uuid4

from django.db import transaction

from matches.core.storage.creating import SeatPlan, create_match
from matches.core.storage.deals import StoredEntry, store_entries
from matches.models import Match, Notebook, Review
from matches.rules import HouseRules, Line

from .browser import Browser, OverHttp
from .club import Table, added_up, play_together
from .players import NAMES, against_bots
from .positions import at, play_until
from .server import Server

EXPERT_TABLES, REVIEWS, DOWNLOADS, MATCHES = 12, 4, 8, 3_000
FRIENDS_TABLES = 6


def crowded_server(rng: Random, seconds: int) -> Iterator[str]:
    with Server() as server:
        owner = against_bots(server.browser())
        _fill(Notebook.objects.get(accesses__match=owner.match_id))
        reviewers = [against_bots(server.browser()) for _ in range(REVIEWS)]
        for reviewer in reviewers:
            play_until(reviewer.match_id, rng, at(4))
        friends = [Table(server, "friends", rng) for _ in range(FRIENDS_TABLES)]
        experts = [Table(server, "expert", rng) for _ in range(EXPERT_TABLES)]

        def download() -> float:
            browser, start = Browser(OverHttp(server.address)), perf_counter()
            browser.cookies = owner.browser.cookies
            if (status := browser.open("/notebook/download/").status) != HTTPStatus.OK:
                raise RuntimeError(f"The download was answered with {status}.")
            return perf_counter() - start

        # Three deals each, so that they last the trial.
        for reviewer in reviewers:
            for number in (1, 2, 3):
                page = reviewer.browser.open(f"/match/{reviewer.match_id}/deal/{number}/")
                press = next(each for each in page.presses if "part" in each.fields)
                reviewer.browser.fetch(press.url, press.fields)
        with ThreadPoolExecutor(DOWNLOADS) as pool, server.watching_memory() as megabytes:
            downloads = [pool.submit(download) for _ in range(DOWNLOADS)]
            tallies = play_together([*friends, *experts], seconds)
            waiting = Review.objects.filter(wanted=Review.Wanted.SUMMARY).count()
            slowest = max(each.result() for each in downloads)
    yield (
        f"beside {EXPERT_TABLES} expert tables, {REVIEWS} people's reviews and {DOWNLOADS} "
        f"downloads of {MATCHES:,} matches:"
    )
    yield f"  friends: {added_up(tallies[:FRIENDS_TABLES])}"
    yield f"  against experts: {added_up(tallies[FRIENDS_TABLES:])}"
    yield f"  the downloads took {slowest:.0f} s, and {waiting} reviews were still in hand"
    if megabytes:
        yield f"  memory: {max(megabytes):.0f} MB"


def _fill(notebook: Notebook) -> None:
    rules, seats = HouseRules(), [SeatPlan(name) for name in NAMES]
    deals = [StoredEntry(Line(each, (9, 4, 3))) for each in rules.contract_list for _ in NAMES]
    for _ in range(MATCHES // 100):
        with transaction.atomic():
            for _ in range(100):
                match = create_match(notebook, uuid4(), Match.Kind.SHEET, seats, rules)
                store_entries(match, deals)
                match.save()
