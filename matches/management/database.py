"""Looking after the database: backups of the SQLite file, and upgrades."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from urllib.parse import quote

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

_BUSY_TIMEOUT = 20
_MIGRATION_LOCK = 358


def _one_line(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(".")


@contextmanager
def data_folder() -> Iterator[None]:
    """Keep other processes out of the data folder, and word any failure to write there."""
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (settings.DATA_DIR / "lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
    except OSError as error:
        raise CommandError(
            f"Cannot write to the data folder {settings.DATA_DIR}: {error.strerror or error}. "
            "BATAK_DATA_DIR chooses another."
        ) from error


def connect() -> None:
    """Open the database, or say in one line why not."""
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise _unusable(error) from error


def _unusable(error: Exception) -> CommandError:
    name = connection.settings_dict["NAME"]
    return CommandError(f"Cannot use the database {name}: {_one_line(error)}.")


def check_may_create_tables() -> None:
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT has_schema_privilege(current_schema(), 'CREATE'),"
            " quote_ident(current_database()), quote_ident(current_user)"
        )
        may_create, database, user = cursor.fetchone()
    if not may_create:
        raise CommandError(
            f"Cannot create tables in the database {database}: from PostgreSQL 15, the user must "
            f"own it. As its administrator, run: ALTER DATABASE {database} OWNER TO {user};"
        )


def upgrade() -> None:
    """Bring the database up to date. Any number of processes may do so at once."""
    with data_folder():
        try:
            if connection.vendor == "postgresql":
                # Keeps out processes on other machines. Closing the connection releases the lock.
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            executor = MigrationExecutor(connection)
            _refuse_if_newer(set(executor.loader.applied_migrations), "The database")
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            raise _unusable(error) from error
        finally:
            connection.close()


def _refuse_if_newer(applied: set[tuple[str, str]], what: str) -> None:
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(key for each in on_disk.values() for key in each.replaces)}
    if any(app == "matches" for app, _name in applied - known):
        raise CommandError(f"{what} comes from a newer version of Batak. Install that version.")


def sqlite_file() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This is for SQLite. For PostgreSQL use pg_dump and pg_restore.")
    return Path(connection.settings_dict["NAME"])


def backup_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def new_backup_path(label: str) -> Path:
    folder = backup_folder()
    stem = f"{label}-{timezone.now():%Y%m%d-%H%M%S}"
    taken = len(list(folder.glob(f"{stem}*")))
    return folder / (f"{stem}-{taken + 1}.sqlite3" if taken else f"{stem}.sqlite3")


def sqlite_uri(path: PurePath) -> str:
    """`as_uri` would make the server of a Windows share the URI's host, which SQLite refuses."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def open_sqlite(path: Path, mode: str) -> closing[sqlite3.Connection]:
    uri = f"{sqlite_uri(path.absolute())}?mode={mode}"
    return closing(sqlite3.connect(uri, uri=True, timeout=_BUSY_TIMEOUT))


def back_up(target: Path, stamp: int = 0) -> Path:
    """Copy one moment of the database, without holding up play. The copy appears only whole.

    `stamp` goes into the copy's header, where it marks a daily backup.
    """
    if not sqlite_file().exists():
        raise CommandError(f"There is no database at {sqlite_file()} yet.")
    try:
        if target.exists():
            raise CommandError(f"{target} already exists. Name a new file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder) / target.name
            # It holds every secret link.
            draft.touch(mode=0o600)
            with open_sqlite(sqlite_file(), "rw") as live, open_sqlite(draft, "rw") as copy:
                # A network share may not offer the shared memory that SQLite would otherwise use.
                copy.execute("PRAGMA locking_mode=EXCLUSIVE")
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
                copy.execute(f"PRAGMA user_version={stamp:d}")
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot back up to {target}: {_one_line(error)}.") from error
    return target


def restore(source: Path) -> Path | None:
    """Replace the database with a backup. Returns where the replaced one is kept, if any."""
    live_file = sqlite_file()
    _check_backup(source)
    with data_folder():
        if live_file.exists() and live_file.samefile(source):
            raise CommandError(f"{source} is the database itself, not a backup.")
        kept = _set_aside(live_file) if live_file.exists() else None
        try:
            with open_sqlite(source, "ro") as backup, open_sqlite(live_file, "rwc") as live:
                # A server may be writing: see matches/core/background/checkpoints.py.
                live.execute("PRAGMA wal_autocheckpoint=0")
                backup.backup(live)
                live.execute("PRAGMA user_version=0")
        except sqlite3.Error as error:
            raise CommandError(f"Cannot restore {source}: {error}.") from error
    upgrade()
    return kept


def _check_backup(source: Path) -> None:
    try:
        with open_sqlite(source, "ro") as backup:
            applied = set(backup.execute("SELECT app, name FROM django_migrations"))
            backup.execute("SELECT 1 FROM matches_match")
    except sqlite3.Error as error:
        raise CommandError(f"{source} is not a backup of Batak: {error}.") from error
    if is_damaged(source):
        raise CommandError(f"{source} is damaged.")
    _refuse_if_newer(applied, str(source))


def is_damaged(path: Path) -> bool:
    try:
        with open_sqlite(path, "ro") as database:
            return database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
    except sqlite3.DatabaseError:
        return True


def _set_aside(live_file: Path) -> Path:
    if not is_damaged(live_file):
        return back_up(new_backup_path("before-restore"))
    # SQLite can neither copy a damaged file nor write over it.
    kept = new_backup_path("damaged")
    kept.parent.mkdir(exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{live_file}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept
