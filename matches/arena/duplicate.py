"""Duplicate play: on the same cards, one player takes each seat in turn against two of another."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import NamedTuple

from matches.bots.heuristics import consecutive_passes
from matches.rules import Deal, Dealt, HouseRules, Standings
from matches.rules.seats import SEATS

from .adviser import adviser
from .players import ADVISE, ISMCTS, Player, bot
from .starts import card_play_deal, longest_suit_deal, made_up_standings


class Unit(StrEnum):
    """What one board is. The values are the arena's flags."""

    CARD_PLAY = "deals"
    WHOLE_DEAL = "whole-deals"
    LAST_DEAL = "last-deals"
    MATCH = "matches"


class Board(NamedTuple):
    """One deal or match, played three times. `seconds` has each side's time for every move.

    `wins` is the player's share of first places, which a knockout gives whatever the points.
    """

    number: int
    margin: float
    seconds: tuple[list[float], list[float]]
    wins: float


@dataclass
class Stopwatch:
    """Counts processor time, which other work on the machine hardly changes."""

    player: Player
    seconds: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Contest:
    player: str
    rival: str
    unit: Unit = Unit.CARD_PLAY
    rules: HouseRules = field(default_factory=HouseRules)
    seed: int = 0
    simulations: int = 10_000
    misere: bool = False
    longest_suit: bool = False
    program: str = ""

    def play(self, number: int) -> Board:
        """The margin is the player's mean score; over three seats the targets cancel out."""
        name = f"{self.seed} {number}"
        start = self._card_play_deal(Random(name))
        own, rival = (Stopwatch(self._enter(each, start)) for each in (self.player, self.rival))
        total, wins = 0, 0.0
        for seat in SEATS:
            table = [own if each == seat else rival for each in SEATS]
            if self.unit is Unit.CARD_PLAY:
                end = play_deal(start, table, Random(name)).outcome
            else:
                end = play_on(*self._stretch(Random(name)), table, name)
            total += end.totals[seat]  # made-up totals add up to 0 over the seats
            wins += (end.places[seat] == 1) / end.places.count(1)
        return Board(number, total / len(SEATS), (own.seconds, rival.seconds), wins / len(SEATS))

    def _card_play_deal(self, rng: Random) -> Deal:
        if self.longest_suit:
            return longest_suit_deal(self.rules, rng)
        return card_play_deal(self.rules, rng, misere=self.misere)

    def _stretch(self, rng: Random) -> tuple[Standings, int]:
        """The standings to start from, and the last deal to play."""
        most, is_last = self.rules.most_deals, self.unit is Unit.LAST_DEAL
        if self.unit is Unit.MATCH:
            return Standings(self.rules), most
        # In the last round a bot may give up points to win the match.
        before = most - 1 if is_last else rng.randrange(max(1, most - len(SEATS)))
        return made_up_standings(self.rules, before, rng, close=is_last), before + 1

    def _enter(self, name: str, start: Deal) -> Player:
        if name != ISMCTS:
            return adviser(self.program) if name == ADVISE else bot(name)
        from .peer import ismcts  # OpenSpiel is optional

        return ismcts(start, self.simulations)


def play_deal(deal: Deal, table: Sequence[Stopwatch], rng: Random) -> Deal:
    while deal.turn is not None:
        seated, began = table[deal.turn], time.process_time()
        move = seated.player(deal, rng.getrandbits(32))
        seated.seconds.append(time.process_time() - began)
        deal = deal.apply(move)
    return deal


def play_on(standings: Standings, last: int, table: Sequence[Stopwatch], name: str) -> Standings:
    """To the end of deal `last`, or of the match. A pas does not shift the cards of later deals."""
    rules = standings.rules
    while not standings.finished and standings.deals_played < last:
        rng = Random(f"{name} {standings.number} {consecutive_passes(standings)}")
        standings = play_deal(Deal.begin(standings, Dealt.shuffled(rng, rules)), table, rng).outcome
    return standings
