import json
from importlib.util import find_spec
from statistics import fmean
from typing import Any

from django.core.management import CommandError, CommandParser

from matches.arena.duplicate import Board, Contest
from matches.arena.players import ISMCTS, OWN_PLAYERS
from matches.arena.running import mean_with_interval, timing
from matches.management.benchmarks import BenchmarkCommand, positive
from matches.rules import Announcement, Game, HouseRules, RuleError
from matches.wording.faults import explain

_GAMES = ", ".join(Game)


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
            "--rules",
            default=Game.BATAK,
            metavar="GAME|JSON",
            help=f"{_GAMES}, or house rules as in a record (default: %(default)s)",
        )
        parser.add_argument(
            "--length", type=positive, help="the most deals in a match (default: as the rules say)"
        )
        parser.add_argument(
            "--misere", action="store_true", help="play misère in every one of --deals"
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
        if contest.whole_matches:
            wins = mean_with_interval([100 * board.wins for board in boards]).removeprefix("+")
            lines.insert(1, f"matches won: {wins} per cent, where an equal wins a third")
        if sum(rival):
            lines.append(f"ratio of the means: {fmean(own) / fmean(rival):.3f}")
        self.stdout.write("\n".join(lines))


def _contest(options: dict[str, Any]) -> Contest:
    rules, misere = _rules(options["rules"], options["length"]), options["misere"]
    player, rival, whole_matches = options["player"], options["rival"], bool(options["matches"])
    if options["length"] and not whole_matches:
        raise CommandError("--length is for --matches.")
    if misere and whole_matches:
        raise CommandError("--misere is for --deals, not for whole matches.")
    if misere and Announcement.MISERE not in rules.contract_list:
        raise CommandError(f"These rules have no misère. Try --rules {Game.POLISH}.")
    if ISMCTS in (player, rival):
        if whole_matches or rules != HouseRules():
            raise CommandError("ISMCTS plays only the cards, and only by the default rules.")
        if not find_spec("pyspiel"):
            raise CommandError("ISMCTS needs OpenSpiel: pip install --group peer")
    seed, simulations = options["seed"], options["simulations"]
    return Contest(player, rival, whole_matches, rules, seed, simulations, misere)


def _rules(text: str, length: int | None) -> HouseRules:
    try:
        values = Game(text).rules.as_dict() if text in tuple(Game) else json.loads(text)
    except ValueError:
        values = None
    if not isinstance(values, dict):
        example = '{"must_trump": true}'
        raise CommandError(f"--rules takes a game ({_GAMES}) or house rules such as {example}.")
    try:
        return HouseRules.parse(values | ({"deals": length} if length else {}))
    except RuleError as error:
        raise CommandError(explain(error, ())) from error
