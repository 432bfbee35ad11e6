"""What one request costs. The application is called directly, with its real settings."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from random import Random
from statistics import median
from time import perf_counter, thread_time
from typing import Any, NamedTuple
from unittest import mock

from django.db import connection
from django.test import override_settings

from batak_site.wsgi import application
from matches.bots import choose_move
from matches.rules import HouseRules
from matches.rules.standings import TRICKS_IN_DEAL
from matches.table.actions import saving

from .browser import Browser, Reply, in_process
from .players import ORDINARY_CARDS, Player, against_bots, next_move, three_friends
from .positions import at, play_until

POLLS = 2000
DEALS_PLAYED = (1, 5, 10, 15)
PAIRS_OF_DEALS = 3


class Cost(NamedTuple):
    seconds: float
    queries: int


def new_browser() -> Browser:
    return Browser(in_process(application))


def cost_of(request: Callable[[], Reply], status: HTTPStatus = HTTPStatus.OK) -> Cost:
    """Queries are statements other than the BEGIN and COMMIT around them."""
    statements = []

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        reply = request()
    if reply.status != status:
        raise RuntimeError(f"Expected {status}, not {reply.status}:\n{reply.text}")
    return Cost(reply.seconds, sum(not sql.startswith("BEGIN") for sql in statements))


def _bare_view(browser: Browser) -> float:
    """Right after other work a request runs cold, which would flatter every ratio."""
    bare = partial(browser.fetch, "/bare/")
    return median(cost_of(bare, HTTPStatus.NO_CONTENT).seconds for _ in range(5))


def _against(costs: list[Cost], bare: list[float]) -> str:
    seconds, unit = median(cost.seconds for cost in costs), median(bare)
    queries = max(cost.queries for cost in costs)
    return (
        f"{seconds / unit:.1f}× ({seconds * 1000:.2f} ÷ {unit * 1000:.3f} ms), queries: {queries}"
    )


@override_settings(ROOT_URLCONF="batak_site.benchmark.urls")
def idle_poll(rng: Random) -> list[str]:
    player = three_friends(new_browser)[0]
    play_until(player.match_id, rng, at(1))
    player.reload()
    polls, bare = [], []
    for _ in range(POLLS // 5):
        polls += [cost_of(player.poll, HTTPStatus.NO_CONTENT) for _ in range(5)]
        bare.append(_bare_view(player.browser))
    return [f"a poll that finds nothing new ÷ a bare view: {_against(polls, bare)}"]


@override_settings(ROOT_URLCONF="batak_site.benchmark.urls")
def card_played(rng: Random) -> list[str]:
    cards, last_cards, with_bots, bare = [], [], [], []
    friends = three_friends(new_browser)
    for number in DEALS_PLAYED:
        _set_up(friends, rng, number)
        for _ in range(ORDINARY_CARDS):
            cards.append(_play_a_card(friends, rng))
            bare.append(_bare_view(friends[0].browser))
        last_cards.append(_play_a_card(friends, rng))
        alone = [against_bots(new_browser())]
        _set_up(alone, rng, number)
        for _ in range(TRICKS_IN_DEAL - 1):
            with_bots.append(_card_less_thinking(alone, rng))
    return [
        f"a card played and rendered ÷ a bare view: {_against(cards, bare)}",
        f"  with the bots' answers, less their thinking: {_against(with_bots, bare)}",
        f"  a deal's last card, which scores and deals: {_against(last_cards, bare)}",
    ]


def wait_for_the_disk(rng: Random) -> list[str]:
    """What durability costs, on the clock: the same cards with and without the wait."""
    friends, seconds = three_friends(new_browser), {}
    for number, mode in enumerate(("NORMAL", "FULL"), 1):
        _set_up(friends, rng, number)
        connection.cursor().execute(f"PRAGMA synchronous={mode}")
        times = []
        for _ in range(ORDINARY_CARDS):
            player, press = next_move(friends, rng)
            start = perf_counter()
            player.press(press)
            times.append(perf_counter() - start)
        seconds[mode] = median(times) * 1000
    return [
        f"a card takes {seconds['FULL']:.1f} ms, and {seconds['NORMAL']:.1f} ms without the disk"
    ]


def late_move(rng: Random) -> list[str]:
    ratios = []
    for _ in range(PAIRS_OF_DEALS):
        early, late = three_friends(new_browser), three_friends(new_browser)
        _set_up(early, rng, 1)
        _set_up(late, rng, HouseRules().most_deals)
        ratios += [
            _play_a_card(late, rng).seconds / _play_a_card(early, rng).seconds
            for _ in range(ORDINARY_CARDS)
        ]
    return [f"a move in deal 15 ÷ in deal 1, at the same trick: {median(ratios):.2f}×"]


def first_visit(rng: Random) -> list[str]:
    player = against_bots(new_browser())
    _set_up([player], rng, 1)
    table = player.browser.load(player.url)
    visits = {"the table": table, "the home page and the table": new_browser().load("/") | table}
    return [
        f"first visit to {name}, compressed: "
        f"{sum(len(reply.body) for reply in files.values()) / 1000:.1f} KB in {len(files)} files"
        for name, files in visits.items()
    ]


def _set_up(players: list[Player], rng: Random, number: int) -> None:
    play_until(players[0].match_id, rng, at(number))
    for player in players:
        player.reload()


def _play_a_card(players: list[Player], rng: Random) -> Cost:
    player, press = next_move(players, rng)
    return cost_of(partial(player.press, press))


def _card_less_thinking(players: list[Player], rng: Random) -> Cost:
    spent = []

    def timed(*arguments: Any) -> Any:
        start = thread_time()
        result = choose_move(*arguments)
        spent.append(thread_time() - start)
        return result

    with mock.patch.object(saving, "choose_move", timed):
        cost = _play_a_card(players, rng)
    return cost._replace(seconds=cost.seconds - sum(spent))
