from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from tqdm import trange

from matches.bots.fast.policy import RolloutPolicy
from matches.bots.fast.weights import SHIPPED, Weights
from matches.bots.training.continuation import backward_induction
from matches.bots.training.imitation import DEALS_PER_BATCH, imitate
from matches.bots.training.selfplay import DEALS_PER_STEP, SelfPlay
from matches.management.benchmarks import positive


class Command(BaseCommand):
    help = "Learn the expert's weights by self-play, from nothing."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--steps",
            type=positive,
            default=26_000,
            help=f"of {DEALS_PER_STEP} deals each (default: %(default)s)",
        )
        parser.add_argument(
            "--batches",
            type=positive,
            default=40,
            help=f"of {DEALS_PER_BATCH} deals by simpler bots to imitate (default: %(default)s)",
        )
        parser.add_argument(
            "--hands",
            type=positive,
            default=300,
            help="from which to plan the announcements (default: %(default)s)",
        )
        parser.add_argument("--seed", type=int, default=0, help="(default: 0)")
        parser.add_argument(
            "--out", type=Path, default=SHIPPED, metavar="FILE", help="(default: the shipped file)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        out, steps, seed = options["out"], options["steps"], abs(options["seed"])
        if out.is_dir() or not out.parent.is_dir():
            raise CommandError(f"Cannot write {out}: name a file in a folder that exists.")
        play = SelfPlay(seed)
        for number in trange(steps, disable=None):
            play.step(number, steps)
        self_play = [actor.network for actor in play.actors]
        policy = RolloutPolicy(self_play, imitate(play.evaluator, options["batches"], seed))
        continuation = backward_induction(policy, play.evaluator, options["hands"], seed)
        Weights(policy, play.evaluator, continuation).save(out)
        self.stdout.write(f"Wrote {out}.")
