from typing import Any

from django.contrib.staticfiles.management.commands import runserver

from matches.management.database import upgrade


class Command(runserver.Command):
    help = f"{runserver.Command.help} Makes or upgrades the database first."

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade()
        super().handle(*args, **options)
