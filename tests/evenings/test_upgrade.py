"""Evenings as version 1.1 stored them."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from matches.models import Evening, Guest
from tests.hosting.old_schema import LAST_OF_1_1, old_schema

from .helpers import SEVEN, state_of

TOKEN = "e" * 22


def store_evening_of_six(old):
    def create(model, **fields):
        return old.get_model("matches", model).objects.create(**fields)

    shared = create("Notebook")
    group = create("Group", notebook=shared, name="Salı", keeper_token="k", watcher_token="w")
    group.members.create(notebook=create("Notebook"), role="keep", is_host=True)
    evening = group.evenings.create(token=TOKEN)
    for name in SEVEN[:6]:
        evening.attendees.create(name=name)
    # The later match is stored first.
    for hours_ago, names, lead in ((1, SEVEN[3:6], 5), (2, SEVEN[:3], 2)):
        started_at = timezone.now() - timedelta(hours=hours_ago)
        fields = {"kind": "sheet", "first_announcer": 0, "status": "finished", "deals_played": 3}
        match = create("Match", id=uuid4(), evening=evening, started_at=started_at, **fields)
        match.accesses.create(notebook=shared, role="watch")
        for index, (name, total) in enumerate(zip(names, (lead, 0, -lead), strict=True)):
            match.seats.create(index=index, name=name, total=total, place=index + 1)


@pytest.mark.slow
def test_an_evening_keeps_its_results_its_one_table_and_a_link_that_only_watches(transactional_db):
    with old_schema(LAST_OF_1_1) as old:
        store_evening_of_six(old)
    state = state_of(Evening.objects.get())
    assert [(each.number, each.sitting_out) for each in state.rounds] == [
        (1, SEVEN[3:6]),
        (2, SEVEN[:3]),
    ]
    points = {"Deniz": 5, "Ayşe": 2, "Can": 0, "Mehmet": 0, "Işıl": -2, "Ece": -5}
    assert {each.name: each.points for each in state.standings} == points
    assert len(state.proposal.tables) == 1

    page = Client().post(f"/l/evening/{TOKEN}/", {"name": "Ayşe"}, follow=True)
    assert "The evening so far" in page.text
    assert state.evening.link_for("keep") not in page.text
    assert not Guest.objects.exists()
