import json
from importlib.util import find_spec
from statistics import fmean
from typing import Any

from django.core.management import CommandError, CommandParser

from matches.arena.duplicate import Board, Contest
from matches.arena.players import ISMCTS, OWN_PLAYERS
from matches.arena.running import mean_with_interval, timing
from matches.management.benchmarks import BenchmarkCommand, positive
from matches.rules import HouseRules, RuleError


class Command(BenchmarkCommand):
    help = (
        "Play duplicate deals or matches: one player takes each seat in turn against two rivals. "
        "Print its margin with a 95% interval, and the time of a move."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        for side in ("player", "rival"):
            parser.add_argument(side, choices=(*OWN_PLAYERS, ISMCTS))
        length = parser.add_mutually_exclusive_group()
        length.add_argument(
            "--deals", type=positive, default=100, help="card play only (default: 100)"
        )
        length.add_argument(
            "--matches", type=positive, help="whole matches instead, each played three times"
        )
        parser.add_argument(
            "--rules", default="{}", metavar="JSON", help="house rules, as in a record"
        )
        parser.add_argument(
            "--simulations", type=positive, default=10_000, help="of ISMCTS (default: 10000)"
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        contest = _contest(options)
        boards = self.collect(contest, Board, options["matches"] or options["deals"], options)
        unit, units = (
            ("points a match", "matches") if contest.whole_matches else ("tricks a deal", "deals")
        )
        margin = mean_with_interval([board.margin for board in boards])
        own, rival = ([s for board in boards for s in board.seconds[side]] for side in (0, 1))
        lines = [
            f"{contest.player} against two {contest.rival}: {margin} {unit} "
            f"({len(boards)} duplicate {units}, seed {contest.seed})",
            f"a move of {contest.player}: {timing(own)}",
            f"a move of {contest.rival}: {timing(rival)}",
        ]
        if sum(rival):
            lines.append(f"ratio of the means: {fmean(own) / fmean(rival):.3f}")
        self.stdout.write("\n".join(lines))


def _contest(options: dict[str, Any]) -> Contest:
    try:
        rules = HouseRules.parse(json.loads(options["rules"]))
    except (ValueError, AttributeError, RuleError) as error:
        raise CommandError('--rules takes house rules such as {"must_trump": true}.') from error
    player, rival, whole_matches = options["player"], options["rival"], bool(options["matches"])
    if ISMCTS in (player, rival):
        if whole_matches or rules != HouseRules():
            raise CommandError("ISMCTS plays only the cards, and only by the default rules.")
        if not find_spec("pyspiel"):
            raise CommandError("ISMCTS needs OpenSpiel: pip install --group peer")
    return Contest(player, rival, whole_matches, rules, options["seed"], options["simulations"])
