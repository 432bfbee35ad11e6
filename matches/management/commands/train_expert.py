import os
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from matches.arena.running import run
from matches.bots.fast.games import Mode
from matches.bots.fast.opening import HandEvaluator
from matches.bots.fast.policy import RolloutPolicy
from matches.bots.fast.weights import SHIPPED, shipped
from matches.bots.training.belief import POSITIONS_PER_ROUND
from matches.bots.training.continuation import backward_induction
from matches.bots.training.imitation import DEALS_PER_BATCH
from matches.bots.training.run import TrainingRun
from matches.bots.training.selfplay import DEALS_PER_STEP
from matches.management.benchmarks import positive


class Command(BaseCommand):
    help = "Learn the expert's weights by self-play, from nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--steps",
            type=positive,
            default=12_000,
            help=f"of {DEALS_PER_STEP} deals with trumps; fewer without (default: %(default)s)",
        )
        parser.add_argument(
            "--batches",
            type=positive,
            default=20,
            help=f"of {DEALS_PER_BATCH} deals to clone each simpler bot (default: %(default)s)",
        )
        parser.add_argument(
            "--hands",
            type=positive,
            default=300,
            help="from which to plan the announcements (default: %(default)s)",
        )
        parser.add_argument(
            "--rounds",
            type=positive,
            default=150,
            help=f"of {POSITIONS_PER_ROUND} positions to learn beliefs on (default: %(default)s)",
        )
        parser.add_argument(
            "--belief-only",
            action="store_true",
            help="learn only the belief network, and keep the other shipped weights",
        )
        parser.add_argument(
            "--checkpoints",
            type=Path,
            metavar="FOLDER",
            help="keep the state of the training here, and carry on from what is already there",
        )
        parser.add_argument(
            "--cores", type=positive, default=os.cpu_count() or 1, help="(default: all)"
        )
        parser.add_argument("--seed", type=int, default=0, help="(default: 0)")
        parser.add_argument(
            "--out", type=Path, default=SHIPPED, metavar="FILE", help="(default: the shipped file)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        out, checkpoints, seed = options["out"], options["checkpoints"], abs(options["seed"])
        if out.is_dir() or not out.parent.is_dir():
            raise CommandError(f"Cannot write {out}: name a file in a folder that exists.")
        try:
            if checkpoints:
                checkpoints.mkdir(exist_ok=True)
        except OSError as error:
            raise CommandError(f"Cannot keep checkpoints in {checkpoints}: {error}") from error
        training = TrainingRun(
            options["steps"], options["batches"], options["rounds"], seed, checkpoints
        )
        if options["belief_only"]:
            kept = shipped()
            policy, evaluator, continuation = kept.policy, kept.evaluator, kept.continuation
        else:
            cores = min(options["cores"], len(Mode))
            learnt = sorted(run(training.learn_to_play, list(Mode), cores))
            policy = RolloutPolicy({each.mode: each.networks for each in learnt})
            evaluator = HandEvaluator({each.mode: each.evaluator for each in learnt})
            continuation = backward_induction(policy, evaluator, options["hands"], seed)
        training.learn_to_infer(policy, evaluator, continuation).save(out)
        self.stdout.write(f"Wrote {out}.")
