"""What the commands that measure and train the bots share."""

import argparse
import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError, CommandParser

from matches.arena.audit import Audit, AuditResult
from matches.arena.duplicate import Board, Contest
from matches.arena.luck import LuckResult, LuckTrial
from matches.arena.reviews import ReviewResult, ReviewTrial
from matches.arena.running import run

T = TypeVar("T", bound=AuditResult | Board | LuckResult | ReviewResult)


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
        parser.add_argument(
            "--log",
            type=Path,
            metavar="FILE",
            help="keep each result here as it comes, and carry on from those already in it",
        )

    def collect(
        self,
        benchmark: Audit | Contest | LuckTrial | ReviewTrial,
        result: Callable[..., T],
        count: int,
        options: dict[str, Any],
    ) -> list[T]:
        """The results numbered below `count`; after Ctrl-C, those that there are."""
        log, settings = options["log"], asdict(benchmark)
        logged = _read_log(log, settings, result) if log else []
        results = {each.number: each for each in logged if each.number < count}
        missing = [number for number in range(count) if number not in results]
        arriving: Iterator[Any] = run(benchmark.play, missing, options["cores"])
        with suppress(KeyboardInterrupt):
            for new in arriving:
                results[new.number] = new
                if log:
                    with log.open("a", encoding="utf-8") as file:
                        print(json.dumps([settings, *new]), file=file)
        if not results:
            raise CommandError("Stopped before the first result.")
        return list(results.values())


def _read_log(log: Path, settings: dict[str, Any], result: Callable[..., T]) -> list[T]:
    """Results of other settings in the same file are left alone."""
    try:
        log.touch()
        lines = map(json.loads, log.read_text(encoding="utf-8").splitlines())
        return [result(*values) for logged, *values in lines if logged == settings]
    except (OSError, ValueError, TypeError) as error:
        raise CommandError(f"Cannot use {log} as a log: {error}") from error
