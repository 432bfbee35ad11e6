"""A PostgreSQL user who has been granted a database, but does not own it."""

import os
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.db import connection

from .conftest import only_complaint


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")
def test_the_start_fails_with_the_statement_that_mends_it(transactional_db, batak):
    if connection.pg_version < 15_00_00:
        pytest.skip("anyone may create tables before PostgreSQL 15")
    name, sql = f"batak_{uuid4().hex}", connection.cursor().execute
    server = urlsplit(os.environ["DATABASE_URL"]).netloc.rpartition("@")[2]
    url = f"postgresql://{name}:{name}@{server}/{name}"
    sql(f"CREATE USER {name} PASSWORD '{name}'")
    try:
        sql(f"CREATE DATABASE {name}")
        sql(f"GRANT ALL ON DATABASE {name} TO {name}")
        complaint = only_complaint(batak("--port", "0", DATABASE_URL=url))
        assert "must own" in complaint
        sql(complaint[complaint.index("ALTER DATABASE") :])
        assert batak("migrate", DATABASE_URL=url).returncode == 0
    finally:
        sql(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        sql(f"DROP USER {name}")
