"""What the commands that measure and train the bots share."""

import argparse
import os

from django.core.management import BaseCommand, CommandParser


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


class BenchmarkCommand(BaseCommand):
    """Needs no database."""

    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", type=int, default=0, help="picks the cards (default: 0)")
        parser.add_argument(
            "--cores", type=positive, default=os.cpu_count() or 1, help="(default: all)"
        )
