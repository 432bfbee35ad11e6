"""The migrations that mark the reviews of earlier releases."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from matches.models import Review

from .helpers import match_with, played_entries, store_review

WITHOUT_LUCK = import_module("matches.migrations.0025_mark_reviews_without_luck")
CHARGED_TWICE = import_module("matches.migrations.0044_mark_reviews_outdated")


def test_only_a_stored_review_without_luck_is_marked_outdated(db, client):
    old, current, unfinished = match_with(client, *played_entries(3)).deals.all()
    store_review(old, luck=(None, None, None))
    store_review(current, luck=(0, 0, 0))
    Review.objects.create(deal=unfinished, par=[8, 5, 3])
    WITHOUT_LUCK.mark_outdated(apps, SimpleNamespace(connection=connection))
    assert [each.deal for each in Review.objects.filter(is_outdated=True)] == [old]


def test_every_finished_review_is_marked_outdated_and_a_par_alone_is_not(db, client):
    finished, unfinished = match_with(client, *played_entries(2)).deals.all()
    stored = store_review(finished, given_away={"play": 15.8})
    Review.objects.create(deal=unfinished, par=[8, 5, 3])
    CHARGED_TWICE.mark_outdated(apps, SimpleNamespace(connection=connection))
    marked = Review.objects.get(is_outdated=True)
    assert (marked.deal, marked.summary, marked.wanted) == (finished, stored.summary, None)
