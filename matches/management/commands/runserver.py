from typing import Any

from django.contrib.staticfiles.management.commands import runserver

from matches.core.background.dispatcher import Dispatcher
from matches.management.database import upgrade
from matches.work import CLEANUPS, KINDS


class Command(runserver.Command):
    help = f"{runserver.Command.help} Makes or upgrades the database first."

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade()
        super().handle(*args, **options)

    def get_handler(self, *args: Any, **options: Any) -> Any:
        """Called only in the process that serves, and not in the one that watches for changes."""
        Dispatcher(KINDS, CLEANUPS).start()
        return super().get_handler(*args, **options)
