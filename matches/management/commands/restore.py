from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command

from matches.management.database import restore


class Command(BaseCommand):
    help = "Replace the SQLite database with a backup. The replaced one is kept under backups/."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file made by `backup`")

    def handle(self, *args: Any, **options: Any) -> None:
        kept = restore(options["file"])
        call_command("restored")
        self.stdout.write(f"Restored {options['file']}.")
        if kept:
            self.stdout.write(f"The database that it replaced is kept as {kept}.")
