import json
import statistics
from contextlib import suppress
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from matches.arena.duplicate import Board, Contest
from matches.arena.players import ISMCTS, OWN_PLAYERS
from matches.arena.running import mean_with_interval, run, timing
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
        length.add_argument("--matches", type=positive, help="whole matches instead")
        parser.add_argument(
            "--rules", default="{}", metavar="JSON", help="house rules, as in a record"
        )
        parser.add_argument(
            "--simulations", type=positive, default=10_000, help="of ISMCTS (default: 10000)"
        )
        parser.add_argument(
            "--log",
            type=Path,
            metavar="FILE",
            help="keep each result here as it comes, and carry on from those already in it",
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        contest = _contest(options)
        numbers, log = range(options["matches"] or options["deals"]), options["log"]
        boards = {b.number: b for b in _logged(log, contest) if b.number in numbers} if log else {}
        missing = [number for number in numbers if number not in boards]
        with suppress(KeyboardInterrupt):  # what has been played still counts
            for board in run(contest.play, missing, options["cores"]):
                boards[board.number] = board
                if log:
                    with log.open("a", encoding="utf-8") as file:
                        print(json.dumps([asdict(contest), *board]), file=file)
        if boards:
            self._report(contest, list(boards.values()))

    def _report(self, contest: Contest, boards: list[Board]) -> None:
        unit, units = (
            ("points a match", "matches") if contest.whole_matches else ("tricks a deal", "deals")
        )
        margin = mean_with_interval([board.margin for board in boards])
        self.stdout.write(
            f"{contest.player} against two {contest.rival}: {margin} {unit} "
            f"({len(boards)} duplicate {units}, seed {contest.seed})"
        )
        own, rival = ([s for board in boards for s in board.seconds[side]] for side in (0, 1))
        self.stdout.write(f"a move of {contest.player}: {timing(own)}")
        self.stdout.write(f"a move of {contest.rival}: {timing(rival)}")
        if sum(rival):
            ratio = statistics.fmean(own) / statistics.fmean(rival)
            self.stdout.write(f"ratio of the means: {ratio:.3f}")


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


def _logged(log: Path, contest: Contest) -> list[Board]:
    """Results of other contests in the same file are left alone."""
    try:
        log.touch()
        lines = map(json.loads, log.read_text(encoding="utf-8").splitlines())
        return [Board(*board) for logged, *board in lines if logged == asdict(contest)]
    except (OSError, ValueError, TypeError) as error:
        raise CommandError(f"Cannot use {log} as a log: {error}") from error
