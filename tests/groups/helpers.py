"""A group and its evenings, made through their pages."""

from django.test import Client
from django.urls import reverse

from matches.core.storage.deals import StoredEntry, store_entries
from matches.core.storage.writing import writing
from matches.groups.evenings import load_evening
from matches.models import Evening, Group, Match
from tests.core.helpers import write_conditions
from tests.games import standings_after

FOUR = ("Ayşe", "Mehmet", "Işıl", "Deniz")


def url(route, *args):
    return reverse(f"groups:{route}", args=[getattr(each, "pk", each) for each in args])


def post(client, route, *args, **fields):
    return client.post(url(route, *args), {**write_conditions(), **fields}, follow=True)


def make_group(client, people=FOUR, name="Salı", **fields):
    reply = client.post(
        url("new"), {**write_conditions(), "name": name, "typed": ", ".join(people), **fields}
    )
    return Group.objects.get(pk=reply.url.split("/")[2])


def phone_in(group, role, **fields):
    client = Client()
    client.post(Group.objects.get(pk=group.pk).link_for(role), {**write_conditions(), **fields})
    return client


def start_evening(client, group, people=FOUR, turns="even", **fields):
    post(client, "new-evening", group, ticked=people, turns=turns, **{"deals": 3} | fields)
    return group.evenings.get(ended_at=None)


def state_of(evening):
    return load_evening(Evening.objects.get(pk=evening.pk))


def next_match_fields(evening, players=None):
    state = state_of(evening)
    seats = {f"seat_{seat}": name for seat, name in enumerate(players or state.proposal)}
    return {**seats, "after": len(state.matches), "own_lot": "on"}


def start_match(client, evening, players=None):
    post(client, "next-match", evening, **next_match_fields(evening, players))
    return Match.objects.get(evening=evening, status="running")


def finish(match, first=2, second=0):
    """Three deals, after which the first two seats have these totals."""
    lines = f"spades {8 + first} {5 + second} {3 - first - second}", "clubs 3 8 5", "clubs 5 3 8"
    with writing(match.pk) as write:
        store_entries(write.match, [StoredEntry(line) for line in standings_after(*lines).lines])
    return write.match


def play(client, evening, players=None, **totals):
    return finish(start_match(client, evening, players), **totals)
