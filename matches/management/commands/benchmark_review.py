import math
from collections import defaultdict
from typing import Any

from django.core.management import CommandParser

from matches.arena.luck import LuckResult, LuckTrial
from matches.arena.players import OWN_PLAYERS
from matches.arena.reviews import ReviewResult, ReviewTrial
from matches.arena.running import mean_with_interval, timing
from matches.bots import Level
from matches.management.benchmarks import BenchmarkCommand, positive
from matches.rules.seats import SEATS


class Command(BenchmarkCommand):
    help = "Review deals played at random and by each bot. Print the reported costs and the time."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--deals", type=positive, default=100, help="for each kind of player (default: 100)"
        )
        parser.add_argument(
            "--luck",
            type=positive,
            metavar="MATCHES",
            help="instead, compare the players' luck over so many matches' cards",
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["luck"]:
            matches = self.collect(LuckTrial(options["seed"]), LuckResult, options["luck"], options)
            for name in OWN_PLAYERS:
                luck = mean_with_interval([each.by_player[name] for each in matches])
                self.stdout.write(f"{name}: {len(matches)} matches in each seat, luck {luck}")
            return
        count = math.ceil(options["deals"] * len(OWN_PLAYERS) / len(SEATS))
        deals = self.collect(ReviewTrial(options["seed"]), ReviewResult, count, options)
        lines = [_player_line(name, deals) for name in OWN_PLAYERS]
        lines.append(f"a review: {timing([sum(deal.seconds) for deal in deals])}")
        lines.append(f"a slice: {timing([each for deal in deals for each in deal.seconds])}")
        lines += _expert_lines(deals)
        lines.append(_share("mistakes", [flag for deal in deals for flag in deal.explained]))
        lines.append(_share("hints", [flag for deal in deals for flag in deal.hints_explained]))
        self.stdout.write("\n".join(lines))


def _player_line(name: str, deals: list[ReviewResult]) -> str:
    seats = [(deal, deal.players.index(name)) for deal in deals if name in deal.players]
    if not seats:
        return f"{name}: no deals"
    cost = mean_with_interval([sum(deal.costs[seat]) for deal, seat in seats])
    above_par = mean_with_interval([deal.above_par[seat] for deal, seat in seats])
    reported = sum(len(deal.costs[seat]) for deal, seat in seats)
    decisions = sum(deal.decisions[seat] for deal, seat in seats)
    return (
        f"{name}: {len(seats)} deals, reported cost {cost}, tricks above par {above_par}, "
        f"{reported} of {decisions} decisions reported ({reported / decisions:.1%}), "
        f"own play {_own_play(name, deals)}"
    )


def _own_play(name: str, deals: list[ReviewResult]) -> str:
    own = [deal.own_play[deal.players.index(name)] for deal in deals if name in deal.players]
    return mean_with_interval(own)


def _expert_lines(deals: list[ReviewResult]) -> list[str]:
    by_rivals = defaultdict(list)
    for deal in deals:
        if Level.EXPERT in deal.players:
            by_rivals[" and ".join(sorted({*deal.players} - {Level.EXPERT}))].append(deal)
    return [
        f"the expert against {rivals}: own play {_own_play(Level.EXPERT, played)}"
        for rivals, played in sorted(by_rivals.items())
    ]


def _share(what: str, flags: list[bool]) -> str:
    return f"{what} that name an idea or a fact about the cards: {sum(flags)} of {len(flags)}"
