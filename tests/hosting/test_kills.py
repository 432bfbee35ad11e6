import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random

import pytest

from batak_site.benchmark.players import against_bots, next_move, three_friends
from matches.models import Match
from matches.rules import parse_move
from matches.table.state import load_table


@dataclass
class Party:
    players: list
    rng: Random
    acknowledged: list = field(default_factory=list)
    unanswered: tuple | None = None

    def step(self):
        """Send one press. As on the page, one that got no answer is sent again."""
        player, press = self.unanswered = self.unanswered or next_move(self.players, self.rng)
        position = int(player.table.attribute("data-cursor").split(".")[0])
        assert player.press(press).status == 200
        self.unanswered = None
        if "move" in press.fields:
            self.acknowledged.append((position, parse_move(press.fields["move"])))

    def play_until_cut_off(self):
        for _ in range(200):
            try:
                self.step()
            except (OSError, HTTPException):
                return

    def come_back(self, server, *, reloading):
        for player in self.players:
            player.browser.transport = server.browser().transport
            if reloading:
                self.unanswered = None
                player.reload()
        if self.unanswered:
            self.step()

    def check_stored_match(self):
        match = Match.objects.get(pk=self.players[0].match_id)
        stored = iter(
            (deal.position, move) for deal in match.deals.all() for move in deal.played.moves
        )
        # Looking in an iterator uses it up, so this holds the moves to their order too.
        assert [each for each in self.acknowledged if each not in stored] == []
        assert not load_table(match).bot_on_turn


@pytest.mark.slow
def test_kills_in_mid_play_lose_no_acknowledged_move_and_strand_no_match(new_server):
    total, rng, parties = 20, Random(0), []
    for kills in range(total + 1):
        with new_server() as server, ThreadPoolExecutor() as pool:
            parties = parties or [
                Party(three_friends(server.browser), Random(1)),
                *(Party([against_bots(server.browser())], Random(seed)) for seed in (2, 3)),
            ]
            for party in parties:
                party.come_back(server, reloading=kills % 2 == 1)
                party.check_stored_match()
                party.step()
            if kills < total:
                playing = [pool.submit(party.play_until_cut_off) for party in parties]
                time.sleep(rng.uniform(0.02, 0.15))
                server.process.kill()
                for each in playing:
                    each.result()
    assert all(len(party.acknowledged) >= total for party in parties)
