from typing import Any

from django.core.management import CommandError, CommandParser

from matches.arena.audit import Audit, AuditResult
from matches.arena.players import OWN_PLAYERS
from matches.management.benchmarks import BenchmarkCommand, positive


class Command(BenchmarkCommand):
    help = "List the cards of the last three tricks that another was sure to match and might beat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("player", choices=OWN_PLAYERS)
        parser.add_argument("--deals", type=positive, default=1000, help="(default: 1000)")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        audit = Audit(options["player"], options["seed"])
        deals = sorted(self.collect(audit, AuditResult, options["deals"], options))
        losses = [f"deal {deal.number}: {loss}" for deal in deals for loss in deal.losses]
        choices = sum(deal.choices for deal in deals)
        summary = f"{len(losses)} certain losses in {choices} choices of {len(deals)} deals"
        if losses:
            self.stdout.write("\n".join(losses))
            raise CommandError(summary)
        self.stdout.write(summary)
