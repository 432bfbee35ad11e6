from django.test import Client
from django.urls import resolve

from batak_site.benchmark.positions import play_until
from tests.table.party import Party


def start_daily(client=None):
    client = client or Client()
    return Party.at(resolve(client.post("/daily/start/").url).kwargs["match_id"], client)


def finish(party, rng):
    play_until(party.id, rng, lambda deal: False)
    return party.match.seats.get(index=0).total
