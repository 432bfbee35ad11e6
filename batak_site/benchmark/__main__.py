import argparse
import os
import platform
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from django.core.signals import request_started

from batak_site import startup
from matches.management.benchmarks import positive

MEASURES = (
    "poll",
    "card",
    "disk",
    "late",
    "weight",
    "frames",
    "push",
    "processor",
    "findings",
    "tables",
    "experts",
    "evening",
    "crowd",
    "isolation",
    "import",
    "notebook",
    "regulars",
)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m batak_site.benchmark",
        description="Measure the site's speed on loopback, with a throwaway SQLite database.",
    )
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument(
        "--seconds", type=positive, default=12, help="of each trial under load (default: 12)"
    )
    parser.add_argument(
        "--against",
        type=lambda text: Path(text).resolve(),
        metavar="CHECKOUT",
        help="for `processor`: also measure the server of this other checkout, by turns",
    )
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"no such measure: {', '.join(sorted(unknown))}")
    if options.against and not (options.against / "batak_site").is_dir():
        parser.error(f"not a checkout of Batak: {options.against}")

    for name in [name for name in os.environ if name.startswith(("BATAK_", "DATABASE_URL"))]:
        del os.environ[name]
    with TemporaryDirectory(prefix="batak-benchmark-", ignore_cleanup_errors=True) as folder:
        os.environ["BATAK_DATA_DIR"] = folder
        # Every table is opened from one address.
        os.environ["BATAK_RATE_LIMITS"] = "matches=100000,uploads=100000"
        os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
        run(options.measures or MEASURES, options.seconds, options.against)


def run(names: Iterable[str], seconds: int, other_checkout: Path | None) -> None:
    # Only now, because loading the application reads the settings.
    startup.prepare()
    # Due work is for the servers that are measured.
    request_started.disconnect(startup.dispatch_from_now_on)

    from matches.core.background.checkpoints import Checkpointer

    from . import (
        crowd,
        evening,
        findings,
        frames,
        importing,
        isolation,
        load,
        notebook,
        processor,
        regulars,
        single,
    )

    measures: dict[str, Callable[[Random], Iterable[str]]] = {
        "poll": single.idle_poll,
        "card": single.card_played,
        "disk": single.wait_for_the_disk,
        "late": single.late_move,
        "weight": single.first_visit,
        "frames": frames.moving_cards,
        "push": lambda rng: load.quiet_table(rng, seconds),
        "processor": lambda rng: processor.card_with_updates(rng, other_checkout),
        "findings": findings.own_findings,
        "tables": lambda rng: load.club_evening(rng, seconds),
        "experts": lambda rng: load.expert_tables(rng, seconds),
        "evening": lambda rng: evening.deal_to_the_board(rng, seconds),
        "crowd": lambda rng: crowd.crowded_server(rng, seconds),
        "isolation": lambda rng: isolation.busy_neighbour(rng, seconds),
        "import": importing.ten_years_of_sheets,
        "notebook": notebook.large_notebook,
        "regulars": regulars.ten_years,
    }
    # Some measures write without a server.
    Checkpointer().start()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in names:
        for line in measures[name](Random(0)):
            print(line, flush=True)


main()
