import os
from importlib.util import find_spec
from random import Random

import pytest
from django.db import connection

# Selenium comes with the `dev` extra, and the README installs only `test`.
collect_ignore = [] if find_spec("selenium") else ["engines"]


def pytest_addoption(parser):
    parser.addoption("--batak", metavar="PATH", help="an installed `batak` for test_install.py")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests often wait for a browser or a server."""
    return min((os.cpu_count() or 1) + 1, 8)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
            *item.fixturenames
        }:
            item.add_marker("database")
        if "browser" in item.fixturenames:
            item.add_marker("slow")


def pytest_collection_finish():
    from matches.core.background.workers import tune_gc

    tune_gc()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Parallel workers need databases of their own. With SQLite each has its own folder."""
    if connection.vendor != "sqlite":
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture
def seeded_cards(request, monkeypatch):
    """This process's shuffles, lots and bots follow from the test's name."""
    from matches.core.storage.creating import system_random

    rng = Random(request.node.name)
    for source in ("getrandbits", "random"):
        monkeypatch.setattr(system_random, source, getattr(rng, source))


@pytest.fixture
def live_site(transactional_db, seeded_cards, settings, monkeypatch):
    from tests.live_site import running_site

    # Its workers are threads of the test, which has no time to spare.
    monkeypatch.setattr("matches.review.work.queue_background_review", lambda deals: None)
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "localhost"]
    with running_site() as site:
        yield site
