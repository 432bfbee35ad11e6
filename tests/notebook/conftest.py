import pytest
from django.test import Client


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def other():
    """A second browser."""
    return Client()
