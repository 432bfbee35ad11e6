"""Migrating a release's rows, on whichever database the tests use, changes nothing in them.

`kept/1.0-files.json` holds what version 1.0 itself made of the same rows.
"""

import json
from hashlib import sha256
from pathlib import Path

import pytest
from django.db import IntegrityError
from django.utils import timezone

from matches.imports.copies import load_copy
from matches.models import Deal, Match, PushSubscription, Review
from matches.push.subscriptions import get_or_create_key
from matches.records import exact_fingerprint, fingerprint, write_record, write_sheet
from matches.table.state import open_votes
from tests.hosting.old_schema import LAST_OF_1_0, LAST_OF_1_2, copy_rows, old_schema

KEPT = Path(__file__).parent / "kept"
THEN = json.loads((KEPT / "1.0-files.json").read_text())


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
    with old_schema(LAST_OF_1_0):
        copy_rows(KEPT / kept / "batak.sqlite3")
    assert {str(match.pk): facts_of(match) for match in Match.objects.all()} == THEN[kept]

    again = Deal.objects.filter(match__status="running", number=1).exclude(trump="").values()[0]
    with pytest.raises(IntegrityError, match=r"no_contract_twice|announcement"):
        Deal.objects.create(**{**again, "id": 10**6, "position": 50, "number": 13})


@pytest.mark.slow
def test_what_1_2_stored_of_a_proposal_a_review_and_notifications_stays(transactional_db):
    then = json.loads((KEPT / "1.2" / "facts.json").read_text())
    with old_schema(LAST_OF_1_2):
        copy_rows(KEPT / "1.2" / "batak.sqlite3")
    match = Match.objects.get(pk=then["over_days"]["page"].split("/")[2])
    # A proposal to play together lasts ten minutes.
    match.pace_proposed_at = timezone.now()
    assert (match.is_correspondence, open_votes(match)) == (True, [0])
    review = Review.objects.filter(deal__match=match).earliest("deal__position")
    assert review.summary == then["over_days"]["first_review"]

    subscription = PushSubscription.objects.get(**then["push"]["subscription"])
    assert match.accesses.get(seat=1).notebook == subscription.device.notebook
    assert subscription.states.get().topic == match.pk
    key = get_or_create_key()
    assert [key.private_key, key.public_key] == then["push"]["key"]
