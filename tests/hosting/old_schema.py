"""The tests' database as an older version had it, for tests of migrations."""

import sqlite3
from contextlib import closing, contextmanager

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

LAST_OF_1_0, LAST_OF_1_1 = "0001_initial", "0016_groups_in_uploads"
LAST_OF_1_2 = "0046_web_push"


@contextmanager
def old_schema(migration):
    """Yields the models as they were after that migration, and upgrades what the block stored."""
    # From nothing, since not every migration can be reversed.
    with connection.schema_editor() as editor:
        for model in apps.get_app_config("matches").get_models():
            editor.delete_model(model)
    MigrationExecutor(connection).recorder.migration_qs.filter(app="matches").delete()
    old = MigrationExecutor(connection).migrate([("matches", migration)]).apps
    try:
        yield old
    finally:
        # Rows may have been given their ids, which PostgreSQL's sequences do not notice.
        with connection.cursor() as cursor:
            models = old.get_app_config("matches").get_models()
            for sql in connection.ops.sequence_reset_sql(no_style(), list(models)):
                cursor.execute(sql)
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())


def copy_rows(database):
    """Values go as text, which either database reads as its column's type."""
    source = sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)
    with closing(source), transaction.atomic(), connection.cursor() as cursor:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'matches%'"
        for (table,) in source.execute(tables).fetchall():
            rows = source.execute(f"SELECT * FROM {table}")
            columns = [connection.ops.quote_name(column[0]) for column in rows.description]
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(
                f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})",
                [[str(v) if isinstance(v, int) else v for v in row] for row in rows],
            )
