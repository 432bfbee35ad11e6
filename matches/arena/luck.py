"""Is luck the same for everyone? Each kind of player has the same cards in all three seats."""

from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import NamedTuple

from matches.bots import Level
from matches.bots.heuristics import consecutive_passes
from matches.bots.review.accounting import Pars, seat_review
from matches.bots.review.decisions import decisions
from matches.rules import Announcement, Deal, Dealt, Entitlement, Phase, Standings
from matches.rules.seats import SEATS

from .duplicate import Stopwatch, play_deal
from .players import OWN_PLAYERS, bot

KnownPars = dict[tuple[Dealt, Announcement | None, tuple[Entitlement, ...]], Pars]


class LuckResult(NamedTuple):
    """One match's cards. Each kind of player's luck in it is a mean over the three seats."""

    number: int
    by_player: dict[str, float]


@dataclass(frozen=True)
class LuckTrial:
    """The other two seats are club bots."""

    luck_seed: int = 0

    def play(self, number: int) -> LuckResult:
        known: KnownPars = {}
        means = {
            name: fmean(self._luck(number, name, seat, known) for seat in SEATS)
            for name in OWN_PLAYERS
        }
        return LuckResult(number, means)

    def _luck(self, number: int, name: str, seat: int, known: KnownPars) -> float:
        table = [Stopwatch(bot(name if each == seat else Level.CLUB)) for each in SEATS]
        standings, luck, label = Standings(), 0.0, f"luck {self.luck_seed} {number}"
        rng = Random(f"{label} {name} {seat}")
        while not standings.finished:
            cards = Dealt.shuffled(
                Random(f"{label} {standings.number} {consecutive_passes(standings)}")
            )
            deal = play_deal(Deal.begin(standings, cards), table, rng)
            luck, standings = luck + _cards_part(deal, seat, known), deal.outcome
        return luck


def _cards_part(deal: Deal, seat: int, known: KnownPars) -> float:
    """As in the review, which needs only par and the announcement for it."""
    from matches.bots.review import evaluation, luck  # NumPy loads only where an expert plays

    calls = [d for d in decisions(deal) if d.seat == seat and d.view.phase is Phase.ANNOUNCE]
    verdicts = [evaluation.judge_opening(each, 0) for each in calls]
    key = deal.dealt, deal.standings.contract, deal.standings.draws
    if deal.tricks and key not in known:
        known[key] = luck.pars(deal, 0)
    return seat_review(deal.outcome.rows[-1], seat, known.get(key), calls, verdicts).luck or 0
