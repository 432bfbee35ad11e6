"""Does the review tell good play from bad? Four kinds of player take turns at one table."""

import time
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from matches.bots.hints import Reason, hint_for
from matches.bots.review import run_slice, slice_count, summarise
from matches.bots.review.decisions import decisions
from matches.rules import Announcement, Deal, Dealt, HouseRules, Line, Standings
from matches.rules.seats import SEATS, by_seat
from matches.rules.standings import TRICKS_IN_DEAL

from .duplicate import Stopwatch, play_deal
from .players import OWN_PLAYERS, bot

_HINTS = 3  # asked for in each deal
_NO_IDEA = (Reason.BEST_ON_AVERAGE, Reason.CLOSE_CHOICE)


class ReviewResult(NamedTuple):
    """One deal. `seconds` is by slice, the flags by mistake and hint, and the rest by seat."""

    number: int
    players: list[str]
    decisions: list[int]
    costs: list[list[float]]
    above_par: list[float]
    seconds: list[float]
    own_play: list[float]
    explained: list[bool]
    hints_explained: list[bool]


@dataclass(frozen=True)
class ReviewTrial:
    seed: int = 0

    def play(self, number: int) -> ReviewResult:
        rng = Random(f"review {self.seed} {number}")
        players = [OWN_PLAYERS[(number + seat) % len(OWN_PLAYERS)] for seat in SEATS]
        deal = _second_deal([Stopwatch(bot(name)) for name in players], rng)
        slices, seconds, second_opinion = [], [], 1 + rng.getrandbits(32)
        for index in range(slice_count(deal)):
            began = time.process_time()
            slices.append(run_slice(deal, index, second_opinion))
            seconds.append(time.process_time() - began)
        seats = summarise(deal, slices).seats
        hints = (hint_for(each.view, 0) for each in rng.sample(decisions(deal), _HINTS))
        return ReviewResult(
            number,
            players,
            [seat.decisions for seat in seats],
            [[mistake.cost for mistake in seat.mistakes] for seat in seats],
            [won - (seat.par or 0) for won, seat in zip(deal.won, seats, strict=True)],
            seconds,
            [-seat.total_given_away for seat in seats],
            [each.is_explained for seat in seats for each in seat.mistakes],
            [each.reason not in _NO_IDEA for each in hints],
        )


def _second_deal(table: list[Stopwatch], rng: Random) -> Deal:
    """Seat 0 announces, after a made-up first deal that leaves draws to make."""
    first = SEATS[-1]
    winners = rng.choices((first, 0, 1), HouseRules().target_list, k=TRICKS_IN_DEAL)
    line = Line(Announcement.CLUBS, by_seat(map(winners.count, SEATS)))
    standings = Standings(first_announcer=first).add(line)
    while True:
        deal = play_deal(Deal.begin(standings, Dealt.shuffled(rng)), table, rng)
        if deal.tricks:
            return deal
        standings = deal.outcome
