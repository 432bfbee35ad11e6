import pytest
from django.test import Client

from matches.imports import pipeline
from matches.imports.checkpoints import InterruptedImportError


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def other():
    """A second browser."""
    return Client()


@pytest.fixture
def one_step(monkeypatch):
    """Runs the import that is due first, in a worker that dies after one batch."""

    def one_batch(_job, batches):
        for batch in batches:
            yield batch
            raise InterruptedImportError

    monkeypatch.setattr(pipeline, "_sharing_the_worker", one_batch)
    return lambda: pipeline.IMPORTS.step(pipeline.IMPORTS.due()[0])
