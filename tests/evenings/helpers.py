"""Evenings, their rounds and their guests, made through their pages."""

from django.test import Client
from django.urls import reverse

from matches.core.storage.deals import StoredEntry, store_entries
from matches.core.storage.writing import writing
from matches.evenings.forms import SeatingForm
from matches.evenings.seating import Seating, Table
from matches.evenings.state import load_evening
from matches.models import Evening, Match
from tests.core.helpers import write_conditions
from tests.games import standings_after
from tests.groups.helpers import FOUR

SEVEN = (*FOUR, "Can", "Ece", "Ömer")


def url(route, *args):
    return reverse(f"evenings:{route}", args=[getattr(each, "pk", each) for each in args])


def post(client, route, *args, **fields):
    return client.post(url(route, *args), {**write_conditions(), **fields}, follow=True)


def start_evening(client, group, people=FOUR, turns="even", **fields):
    post(client, "new", group, ticked=people, turns=turns, **{"deals": 3} | fields)
    return group.evenings.get(ended_at=None)


def keep_score(client, names, **fields):
    """The reply to Keep score, with all the names in its box."""
    sent = {**write_conditions(), "more": "\n".join(names), "lot": "draw", "deals": 3, **fields}
    return client.post(reverse("sheet:new"), sent)


def evening_without_group(client, names=SEVEN, **fields):
    return Evening.objects.get(pk=keep_score(client, names, **fields).url.split("/")[2])


def state_of(evening):
    return load_evening(Evening.objects.get(pk=evening.pk))


def round_fields(evening, players=None):
    """For the proposal, or else for these players in threes, of whom each first one calls first."""
    state = state_of(evening)
    seating = state.proposal
    if players:
        tables = [Table(tuple(players[at : at + 3]), 0) for at in range(0, len(players), 3)]
        seating = Seating(tuple(tables), tuple(name for name in state.here if name not in players))
    fields = SeatingForm.showing(state.next_number, seating).initial
    return fields | {"callers": [0] * len(seating.tables)}


def start_round(client, evening, players=None):
    """Returns its matches. The first seat calls first, as `finish` expects."""
    fields = {**write_conditions(), **round_fields(evening, players)}
    client.post(url("next-round", evening), fields)
    its_round = evening.rounds.get(number=fields["number"])
    return list(Match.objects.filter(round=its_round).order_by("table_number"))


def start_match(client, evening, players=None):
    (match,) = start_round(client, evening, players)
    return match


def write_lines(match, *lines):
    with writing(match.pk) as write:
        store_entries(write.match, [StoredEntry(line) for line in standings_after(*lines).lines])
    return write.match


def finish(match, first=2, second=0):
    """Three deals, after which the first two seats have these totals."""
    lead = f"spades {8 + first} {5 + second} {3 - first - second}"
    return write_lines(match, lead, "clubs 3 8 5", "clubs 5 3 8")


def play(client, evening, players=None, **totals):
    return finish(start_match(client, evening, players), **totals)


def play_round(client, evening, players=None):
    return [finish(match) for match in start_round(client, evening, players)]


def guest_called(name, evening):
    """A new browser that has scanned the code and tapped that name."""
    client = Client()
    client.post(evening.link_for("keep"), {**write_conditions(), "name": name})
    return client
