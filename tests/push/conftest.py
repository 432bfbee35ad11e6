import re

import pytest

from matches.push.services import SERVICES

from .service import Service


@pytest.fixture
def https(settings):
    settings.PUBLIC_URL = "https://batak.example.org:8443"


@pytest.fixture
def new_service(https, monkeypatch):
    """Makes mock services. They replace the real ones, so no test can reach those."""
    for name in list(SERVICES):
        monkeypatch.delitem(SERVICES, name)
    monkeypatch.setenv("no_proxy", "*")
    made = []

    def make():
        made.append(Service())
        monkeypatch.setitem(SERVICES, f"Mock {len(made)}", re.escape(made[-1].origin))
        return made[-1]

    yield make
    for each in made:
        each.stop()


@pytest.fixture
def service(new_service):
    return new_service()
