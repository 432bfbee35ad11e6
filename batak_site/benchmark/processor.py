"""What a card among three friends costs a real server, with its updates to the other two."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from http import HTTPStatus
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from .browser import Press
from .players import ORDINARY_CARDS, Player, next_move, three_friends
from .server import Server
from .stream import Stream

DEALS = 8
IDLE_SECONDS = 10


def card_with_updates(rng: Random, other_checkout: Path | None) -> Iterator[str]:
    """With another checkout, the two servers take turns deal by deal."""
    if not Path("/proc/self/stat").exists():
        yield "the server's processor time: only Linux tells it"
        return
    with ExitStack() as stack:
        servers = [stack.enter_context(Server())]
        if other_checkout:
            # Its database may have another schema.
            data = stack.enter_context(TemporaryDirectory(prefix="batak-benchmark-"))
            environment = {"PYTHONPATH": str(other_checkout), "BATAK_DATA_DIR": data}
            servers.append(
                stack.enter_context(Server(environment=environment, folder=other_checkout))
            )
        # The first deal only warms the servers up.
        deals = [[_seconds_per_card(each, rng) for each in servers] for _ in range(1 + DEALS)][1:]
        cards = [mean(seconds) for seconds in zip(*deals, strict=True)]
        before = [each.processor_seconds for each in servers]
        time.sleep(IDLE_SECONDS)
        idle = [each.processor_seconds - was for each, was in zip(servers, before, strict=True)]
    figures = [
        f"{card * 1000:.1f} ms; idle: {seconds / IDLE_SECONDS:.1%} of a core"
        for card, seconds in zip(cards, idle, strict=True)
    ]
    yield f"the server's processor time for a card among friends, with its updates: {figures[0]}"
    if other_checkout:
        yield f"  {other_checkout}: {figures[1]}"
        yield f"  this checkout ÷ that one: {cards[0] / cards[1]:.2f}×"


def _seconds_per_card(server: Server, rng: Random) -> float:
    """At a new table, and without the deal's last card, after which the workers review it."""
    players = three_friends(server.browser)
    while not (turn := next_move(players, rng))[1].fields["move"].startswith("play"):
        turn[0].press(turn[1])
    with ExitStack() as stack:
        streams = {each: stack.enter_context(closing(each.open_stream())) for each in players}
        for stream in streams.values():
            stream.next("presence")
        start = server.processor_seconds
        for _ in range(ORDINARY_CARDS):
            mover, press = next((each, press) for each in players if (press := each.choose(rng)))
            _play(mover, press, streams)
        return (server.processor_seconds - start) / ORDINARY_CARDS


def _play(mover: Player, press: Press, streams: dict[Player, Stream]) -> None:
    """Returns once every player has the card."""
    if (status := mover.press(press).status) != HTTPStatus.OK:
        raise RuntimeError(f"A card was refused with status {status}.")
    for player, stream in streams.items():
        while player.version < mover.version:
            if (update := stream.next()) is None:
                raise RuntimeError("A stream has ended.")
            player.receive(update)
