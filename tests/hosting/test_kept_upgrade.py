"""Migrating 1.0's rows, on whichever database the tests use, changes no result and no file.

`kept/1.0-files.json` holds what version 1.0 itself made of the same rows.
"""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from matches.imports.copies import load_copy
from matches.models import Deal, Match
from matches.records import exact_fingerprint, fingerprint, write_record, write_sheet

KEPT = Path(__file__).parent / "kept"
THEN = json.loads((KEPT / "1.0-files.json").read_text())


def build_first_schema():
    """From nothing, since not every migration can be reversed."""
    with connection.schema_editor() as editor:
        for model in apps.get_app_config("matches").get_models():
            editor.delete_model(model)
    MigrationExecutor(connection).recorder.migration_qs.filter(app="matches").delete()
    MigrationExecutor(connection).migrate([("matches", "0001_initial")])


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


def facts_of(match):
    record, standings = load_copy(match).record, match.load_standings()
    files = (write_record(record), write_sheet(record, "en"), write_sheet(record, "tr"))
    return {
        "status": match.status,
        "finished": standings.finished,
        "places": [seat.place for seat in match.seats.all()],
        "fingerprints": [fingerprint(record), exact_fingerprint(record)],
        "files": [sha256(file).hexdigest() for file in files],
    }


@pytest.mark.slow
@pytest.mark.parametrize("kept", THEN)
def test_matches_keep_their_results_fingerprints_and_files(kept, transactional_db):
    build_first_schema()
    try:
        copy_rows(KEPT / kept / "batak.sqlite3")
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
    assert {str(match.pk): facts_of(match) for match in Match.objects.all()} == THEN[kept]

    again = Deal.objects.filter(match__status="running", number=1).exclude(trump="").values()[0]
    with pytest.raises(IntegrityError, match=r"no_contract_twice|announcement"):
        Deal.objects.create(**{**again, "id": 10**6, "position": 50, "number": 13})
