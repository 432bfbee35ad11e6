"""The migration that marks the reviews of release 1.0."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from matches.models import Review

from .helpers import match_with, played_entries, store_review

MIGRATION = import_module("matches.migrations.0025_mark_reviews_without_luck")


def test_only_a_stored_review_without_luck_is_marked_outdated(db, client):
    old, current, unfinished = match_with(client, *played_entries(3)).deals.all()
    store_review(old, luck=(None, None, None))
    store_review(current, luck=(0, 0, 0))
    Review.objects.create(deal=unfinished, par=[8, 5, 3])
    MIGRATION.mark_outdated(apps, SimpleNamespace(connection=connection))
    assert [each.deal for each in Review.objects.filter(is_outdated=True)] == [old]
