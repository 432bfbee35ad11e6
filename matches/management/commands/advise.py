import secrets
from typing import Any

from django.core.management import CommandParser

from matches.bots import Level, choose_move
from matches.management.lines import LineCommand, verdict_line
from matches.records import Record


class Command(LineCommand):
    help = (
        "Read match records from standard input, one per line, "
        "and print the move that a bot would make for the seat on turn."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--level",
            choices=[level.value for level in Level],
            default=Level.EXPERT,
            help="the bot to ask (default: %(default)s)",
        )
        parser.add_argument(
            "--seed",
            type=int,
            metavar="N",
            help="make each move depend only on N and on what the seat may know",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        seed = secrets.randbits(64) if options["seed"] is None else options["seed"]

        def answer(record: Record) -> str:
            deal = record.position.deal
            if deal is None:
                return verdict_line(record)
            return str(choose_move(deal.view(deal.turn), Level(options["level"]), seed))

        self.answer_lines(answer)
