"""A short match whose every card follows from a secret, so that many can play the same one."""

from dataclasses import dataclass
from random import Random

from matches.rules import Deal, Dealt, HouseRules, Standings
from matches.rules.standings import draw_lot

from .heuristics import consecutive_passes
from .levels import Level, choose_move

RULES = HouseRules(deals=3)
SEAT = 0
# It never plays at random, so the same moves always get the same answers.
OPPONENTS = Level.CLUB


@dataclass(frozen=True)
class FixedMatch:
    secret: str

    @property
    def first_announcer(self) -> int:
        return draw_lot(Random(f"{self.secret} lot"))

    def cards_for(self, standings: Standings) -> Dealt:
        """The cards to deal now. A pas in one deal does not change the cards of the next."""
        shuffle = Random(f"{self.secret} {standings.number} {consecutive_passes(standings)}")
        return Dealt.shuffled(shuffle, RULES)

    def total_of(self, level: Level) -> int:
        """The total that a bot of this level gets in the player's seat."""
        standings = Standings(RULES, self.first_announcer)
        while not standings.finished:
            deal = Deal.begin(standings, self.cards_for(standings))
            while deal.turn is not None:
                mover = level if deal.turn == SEAT else OPPONENTS
                deal = deal.apply(choose_move(deal.view(deal.turn), mover, 0))
            standings = deal.outcome
        return standings.totals[SEAT]
