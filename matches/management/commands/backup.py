from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from matches.management.database import back_up, new_backup_path


class Command(BaseCommand):
    help = "Copy the SQLite database, also while people play, and print where the copy is."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            metavar="FILE",
            help="a new file (default: a dated one in the data folder, under backups/)",
        )

    def handle(self, *args: Any, **options: Any) -> str:
        return str(back_up(options["file"] or new_backup_path("batak")))
