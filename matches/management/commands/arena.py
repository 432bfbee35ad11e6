import json
from importlib.util import find_spec
from statistics import fmean
from typing import Any

from django.core.management import CommandError, CommandParser

from matches.arena.adviser import AdviserError
from matches.arena.duplicate import Board, Contest, Unit
from matches.arena.players import ADVISE, FOR_POINTS, ISMCTS, OWN_PLAYERS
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
            parser.add_argument(side, choices=(*OWN_PLAYERS, FOR_POINTS, ISMCTS, ADVISE))
        length = parser.add_mutually_exclusive_group()
        length.add_argument(
            "--deals", type=positive, default=100, help="card play only (default: 100)"
        )
        length.add_argument(
            "--whole-deals", type=positive, help="deals from within a match, with all their phases"
        )
        length.add_argument(
            "--last-deals", type=positive, help="the last deals of matches that stand close"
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
            "--longest-suit",
            action="store_true",
            help="in --deals, make the announcer's longest suit trumps, and exchange the kupon",
        )
        parser.add_argument(
            "--program", default="", metavar="COMMAND", help=f"what to run as the player {ADVISE}"
        )
        parser.add_argument(
            "--simulations", type=positive, default=10_000, help="of ISMCTS (default: 10000)"
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        unit = next(each for each in reversed(Unit) if _count(options, each))
        contest = _contest(options, unit)
        try:
            boards = self.collect(contest, Board, _count(options, unit), options)
        except AdviserError as error:
            raise CommandError(error) from error
        margin = mean_with_interval([board.margin for board in boards])
        lines = [
            f"{contest.player} against two {contest.rival}: {margin} "
            f"{'points a match' if unit is Unit.MATCH else 'tricks a deal'} "
            f"({len(boards)} duplicate {unit.replace('-', ' ')}, seed {contest.seed})"
        ]
        if unit in (Unit.MATCH, Unit.LAST_DEAL):
            wins = mean_with_interval([100 * board.wins for board in boards]).removeprefix("+")
            lines.append(f"matches won: {wins} per cent, where an equal wins a third")
        self.stdout.write("\n".join([*lines, *_times(contest, boards)]))


def _count(options: dict[str, Any], unit: Unit) -> int:
    return options[unit.replace("-", "_")] or 0


def _times(contest: Contest, boards: list[Board]) -> list[str]:
    """Lines on each side's time for a move. Another program's processor time is not known."""
    names = contest.player, contest.rival
    own, rival = sides = [[s for board in boards for s in board.seconds[side]] for side in (0, 1)]
    timed = ((name, seconds) for name, seconds in zip(names, sides, strict=True) if name != ADVISE)
    lines = [f"a move of {name}: {timing(seconds)}" for name, seconds in timed]
    if sum(rival) and ADVISE not in names:
        lines.append(f"ratio of the means: {fmean(own) / fmean(rival):.3f}")
    return lines


def _contest(options: dict[str, Any], unit: Unit) -> Contest:
    rules, misere = _rules(options["rules"], options["length"]), options["misere"]
    names, longest_suit = (options["player"], options["rival"]), options["longest_suit"]
    program, is_card_play = options["program"].strip(), unit is Unit.CARD_PLAY
    if options["length"] and is_card_play:
        raise CommandError("--length is for --matches, --whole-deals and --last-deals.")
    if (misere or longest_suit) and not is_card_play:
        raise CommandError("--misere and --longest-suit are for --deals.")
    if misere and longest_suit:
        raise CommandError("Misère has no trumps: leave out --longest-suit.")
    if misere and Announcement.MISERE not in rules.contract_list:
        raise CommandError(f"These rules have no misère. Try --rules {Game.POLISH}.")
    if (ADVISE in names) != bool(program):
        raise CommandError(f"The player {ADVISE} and --program go together.")
    if ISMCTS in names:
        if not is_card_play or rules != HouseRules():
            raise CommandError("ISMCTS plays only the cards, and only by the default rules.")
        if not find_spec("pyspiel"):
            raise CommandError("ISMCTS needs OpenSpiel: pip install --group peer")
    seed, simulations = options["seed"], options["simulations"]
    return Contest(*names, unit, rules, seed, simulations, misere, longest_suit, program)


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
