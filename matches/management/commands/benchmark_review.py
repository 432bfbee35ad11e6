import math
from typing import Any

from django.core.management import CommandParser

from matches.arena.players import OWN_PLAYERS
from matches.arena.reviews import Reviewed, ReviewTrial
from matches.arena.running import mean_with_interval, timing
from matches.management.benchmarks import BenchmarkCommand, positive
from matches.rules.seats import SEATS


class Command(BenchmarkCommand):
    help = "Review deals played at random and by each bot. Print the reported costs and the time."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--deals", type=positive, default=100, help="for each kind of player (default: 100)"
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        count = math.ceil(options["deals"] * len(OWN_PLAYERS) / len(SEATS))
        deals = self.collect(ReviewTrial(options["seed"]), Reviewed, count, options)
        lines = [_player_line(name, deals) for name in OWN_PLAYERS]
        lines.append(f"a review: {timing([sum(deal.seconds) for deal in deals])}")
        lines.append(f"a slice: {timing([each for deal in deals for each in deal.seconds])}")
        self.stdout.write("\n".join(lines))


def _player_line(name: str, deals: list[Reviewed]) -> str:
    seats = [(deal, deal.players.index(name)) for deal in deals if name in deal.players]
    if not seats:
        return f"{name}: no deals"
    cost = mean_with_interval([sum(deal.costs[seat]) for deal, seat in seats])
    above_par = mean_with_interval([deal.above_par[seat] for deal, seat in seats])
    reported = sum(len(deal.costs[seat]) for deal, seat in seats)
    decisions = sum(deal.decisions[seat] for deal, seat in seats)
    return (
        f"{name}: {len(seats)} deals, reported cost {cost}, tricks above par {above_par}, "
        f"{reported} of {decisions} decisions reported ({reported / decisions:.1%})"
    )
