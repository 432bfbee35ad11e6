"""How long a player waits for the review of their own decisions, on an idle server."""

from collections.abc import Iterator
from contextlib import closing
from random import Random
from statistics import median
from time import perf_counter

from .club import p95
from .players import against_bots
from .positions import at, play_until
from .server import Server
from .stream import Stream

DEALS = 60
_OWN_REPORT_IS_IN = "data-own-findings"


def own_findings(rng: Random) -> Iterator[str]:
    """Nothing has been worked out ahead, and the first request has to start the worker."""
    own, whole = [], []
    with Server() as server:
        for number in range(DEALS):
            player, deal = against_bots(server.browser()), number % 3 + 1
            play_until(player.match_id, rng, at(deal + 1))
            address = f"/match/{player.match_id}/deal/{deal}/"
            press = next(p for p in player.browser.open(address).presses if "part" in p.fields)
            with closing(Stream(player.browser, f"{address}?seen=0")) as stream:
                start = perf_counter()
                player.browser.fetch(press.url, press.fields)
                updates = (each.data for each in stream if each.event == "update")
                shown = next(each for each in updates if _OWN_REPORT_IS_IN in each)
                own.append(perf_counter() - start)
                while "<progress" in shown:
                    shown = next(updates)
                whole.append(perf_counter() - start)
    for name, seconds in (("the reader's own findings", own), ("the whole review", whole)):
        yield (
            f"{name}: median {median(seconds):.2f} s, 95% within "
            f"{p95(seconds):.2f} s, slowest {max(seconds):.2f} s"
        )
