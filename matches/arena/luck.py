"""Is luck the same for everyone? Each kind of player has the same cards in all three seats."""

from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import NamedTuple

from matches.bots import Level
from matches.bots.heuristics import candidate_contracts, consecutive_passes
from matches.rules import Announcement, Deal, Dealt, Standings
from matches.rules.seats import SEATS

from .duplicate import Stopwatch, play_deal
from .players import OWN_PLAYERS, bot


class LuckResult(NamedTuple):
    """One match's cards. Each kind of player's luck in it is a mean over the three seats."""

    number: int
    by_player: dict[str, float]


@dataclass(frozen=True)
class LuckTrial:
    """The other two seats are club bots."""

    luck_seed: int = 0

    def play(self, number: int) -> LuckResult:
        known: dict[tuple[object, ...], list[float]] = {}
        means = {
            name: fmean(self._luck(number, name, seat, known) for seat in SEATS)
            for name in OWN_PLAYERS
        }
        return LuckResult(number, means)

    def _luck(
        self, number: int, name: str, seat: int, known: dict[tuple[object, ...], list[float]]
    ) -> float:
        from matches.bots.review.luck import worth  # NumPy loads only where an expert plays

        table = [Stopwatch(bot(name if each == seat else Level.CLUB)) for each in SEATS]
        standings, luck, label = Standings(), 0.0, f"luck {self.luck_seed} {number}"
        rng = Random(f"{label} {name} {seat}")
        while not standings.finished:
            cards = Dealt.shuffled(
                Random(f"{label} {standings.number} {consecutive_passes(standings)}")
            )
            deal = play_deal(Deal.begin(standings, cards), table, rng)
            # All that the cards' part depends on.
            may_pass = Announcement.PAS in standings.remaining(standings.announcer)
            key = cards, candidate_contracts(standings), may_pass, bool(deal.tricks)
            if key not in known:
                known[key] = worth(deal, 0, with_draws=False)
            luck, standings = luck + known[key][seat], deal.outcome
        return luck
