from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate

from matches.management.database import back_up, check_may_create_tables, connect, new_backup_path


class Command(migrate.Command):
    help = f"{migrate.Command.help} Backs up a SQLite database first."

    def execute(self, *args: Any, **options: Any) -> None:
        connect()
        super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        pre_migrate.connect(self.prepare)
        try:
            super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self.prepare)

    def prepare(self, plan: list[object], **signal: Any) -> None:
        # The signal comes once for each app.
        pre_migrate.disconnect(self.prepare)
        if plan:
            check_may_create_tables()
        if plan and connection.vendor == "sqlite" and MigrationRecorder(connection).has_table():
            backup = back_up(new_backup_path("before-upgrade"))
            self.stdout.write(f"Upgrading the database. The old one is kept as {backup}.")
