"""A request for a seat that version 1.1 left open."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from matches.models import Device, Role
from tests.core.helpers import notebook_of
from tests.hosting.old_schema import LAST_OF_1_1, copy_rows, old_schema
from tests.hosting.test_kept_upgrade import KEPT
from tests.table.party import Party, let_time_pass


def browser_with(notebook_id):
    client = Client()
    Device.objects.filter(notebook=notebook_of(client)).update(notebook=notebook_id)
    return client


@pytest.mark.slow
@pytest.mark.parametrize(("by", "has_cards"), [(2, True), (1, False)])
def test_it_can_be_answered_after_the_upgrade(transactional_db, by, has_cards):
    with old_schema(LAST_OF_1_1) as old:
        copy_rows(KEPT / "1.1" / "batak.sqlite3")
        friends = old.get_model("matches", "Match").objects.filter(accesses__seat=2)
        match, until = friends.get(status="running"), timezone.now() + timedelta(minutes=10)
        old.get_model("matches", "Presence").objects.all().delete()
        match.seats.update(gone_at=None, without_scripts=False)
        notebook = old.get_model("matches", "Notebook").objects.create(pk=1000)
        device = notebook.devices.create(pk=1000, digest="of the asker")
        name = match.seats.get(index=2).name
        asked = match.seat_requests.create(seat=2, name=name, device=device, code=42, until=until)
        match.asked_until = until
        match.save()

    party = Party.at(match.pk, None)
    players = party.match.accesses.filter(role=Role.PLAY)
    party.clients = {each.seat: browser_with(each.notebook_id) for each in players}
    party.clients["new"] = browser_with(notebook.pk)
    assert all(party.screen(seat).view.hand for seat in range(3))
    let_time_pass(party.match, 30)
    assert "Code 42" in party.get(by).text
    party.post(by, "answer", allow=asked.pk)
    assert (party.seat_of("new"), bool(party.screen("new").view.hand)) == (2, has_cards)
