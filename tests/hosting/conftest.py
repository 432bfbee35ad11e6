import os
import runpy
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

from batak_site.benchmark.server import BATAK, Server

CHECKOUT = settings.PACKAGE_DIR.parent


@pytest.fixture
def new_server(transactional_db):
    """Makes real servers on the tests' own database. Each is a context manager."""
    url = os.environ["DATABASE_URL"]
    if url:
        parts = urlsplit(url)
        url = f"postgresql://{parts.netloc}/{connection.settings_dict['NAME']}?{parts.query}"

    def make(command=BATAK, **environment):
        return Server(command, {"DATABASE_URL": url, **environment}, CHECKOUT)

    return make


@pytest.fixture
def fresh_install(tmp_path):
    """The environment of a SQLite site that has never run."""
    return {
        "BATAK_DATA_DIR": str(tmp_path / "data"),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "batak_site.settings",
    }


@pytest.fixture
def settings_from(monkeypatch, fresh_install):
    def read(**environment):
        for name, value in {**fresh_install, **environment}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(CHECKOUT / "batak_site" / "settings.py")

    return read


@pytest.fixture
def batak(fresh_install):
    """batak("backup", path, BATAK_DEBUG="1") runs the command to its end."""

    def run(*arguments, stdin="", **environment):
        return subprocess.run(
            [sys.executable, "-m", "batak_site", *map(str, arguments)],
            env={**os.environ, "PYTHONUTF8": "1", **fresh_install, **environment},
            cwd=CHECKOUT,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    return run


def only_complaint(result):
    """The one line with which a command failed."""
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line
