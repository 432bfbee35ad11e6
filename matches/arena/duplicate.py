"""Duplicate play: on the same cards, one player takes each seat in turn against two of another."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from matches.bots.manners import passes_running
from matches.rules import Announce, Announcement, Bury, Deal, Dealt, HouseRules, Standings, Start
from matches.rules.cards import KUPON_SIZE
from matches.rules.seats import SEATS

from .players import ISMCTS, Player, bot


class Board(NamedTuple):
    """One deal or match, played three times. `seconds` has each side's time for every move.

    `wins` is the player's share of first places, which a knockout gives whatever the points.
    """

    number: int
    margin: float
    seconds: tuple[list[float], list[float]]
    wins: float = 0


@dataclass
class Stopwatch:
    """Counts processor time, which other work on the machine hardly changes."""

    player: Player
    seconds: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Contest:
    player: str
    rival: str
    whole_matches: bool = False
    rules: HouseRules = field(default_factory=HouseRules)
    seed: int = 0
    simulations: int = 10_000
    misere: bool = False

    def play(self, number: int) -> Board:
        """The margin is the player's mean score; over three seats the targets cancel out."""
        name = f"{self.seed} {number}"
        start = card_play_deal(self.rules, Random(name), misere=self.misere)
        own, rival = (Stopwatch(self._enter(each, start)) for each in (self.player, self.rival))
        total, wins = 0, 0.0
        for seat in SEATS:
            table = [own if each == seat else rival for each in SEATS]
            if self.whole_matches:
                end = play_match(self.rules, table, name)
            else:
                end = play_deal(start, table, Random(name)).outcome
            total += end.totals[seat]
            wins += (end.places[seat] == 1) / end.places.count(1)
        return Board(number, total / len(SEATS), (own.seconds, rival.seconds), wins / len(SEATS))

    def _enter(self, name: str, start: Deal) -> Player:
        if name != ISMCTS:
            return bot(name)
        from .peer import ismcts  # OpenSpiel is optional

        return ismcts(start, self.simulations)


def card_play_deal(rules: HouseRules, rng: Random, *, misere: bool = False) -> Deal:
    """Ready for the first lead, with discards by lot. Trumps are the kupon's first card's suit."""
    dealt = Dealt.shuffled(rng, rules)
    contract = Announcement.MISERE if misere else Announcement(dealt.kupon[0].suit)
    deal = Deal.begin(Standings(rules), dealt).apply(Announce(contract))
    if rules.is_blind:
        return deal.apply_all(map(Bury, rng.sample(dealt.hands[0], KUPON_SIZE)))
    return deal.apply(Start())


def play_deal(deal: Deal, table: Sequence[Stopwatch], rng: Random) -> Deal:
    while deal.turn is not None:
        view, seated = deal.view(deal.turn), table[deal.turn]
        began = time.process_time()
        move = seated.player(view, rng.getrandbits(32))
        seated.seconds.append(time.process_time() - began)
        deal = deal.apply(move)
    return deal


def play_match(rules: HouseRules, table: Sequence[Stopwatch], name: str) -> Standings:
    """A pas does not shift the cards of later deals."""
    standings = Standings(rules)
    while not standings.finished:
        rng = Random(f"{name} {standings.number} {passes_running(standings)}")
        standings = play_deal(Deal.begin(standings, Dealt.shuffled(rng, rules)), table, rng).outcome
    return standings
