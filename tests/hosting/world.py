"""One notebook with a match in every kind of state, and every address that leads into it."""

from dataclasses import dataclass
from itertools import product
from random import Random
from uuid import uuid4

from django.core.files.base import ContentFile
from django.test import Client
from django.utils import timezone

from batak_site.benchmark.positions import at, play_until
from matches.bots import Level
from matches.core.people import set_attendees
from matches.daily.actions import get_or_start_attempt
from matches.imports.copies import load_copy
from matches.imports.parsing import parse_if_small
from matches.imports.pipeline import start_import
from matches.learn.lessons import LESSONS
from matches.models import Daily, Link, Match
from matches.notebook.actions.joining import get_or_create_link
from matches.records import write_record
from matches.rules import HouseRules, Phase
from matches.table.actions.opening import open_table
from matches.table.actions.seating import offer_seat_move
from tests.core.helpers import make_sheet, notebook_of, write_conditions
from tests.evenings.helpers import SEVEN, evening_without_group, finish, start_round
from tests.records.samples import random_record
from tests.season.helpers import make_group

from .routes import ROUTES, address_of


@dataclass
class World:
    owner: Client
    stranger: Client
    parameters: dict

    def addresses(self):
        """Each route, with each combination of the values that exist for its parameters."""
        for name, converters in ROUTES.items():
            known = [each for each in converters if each in self.parameters]
            for values in product(*(self.parameters[each] for each in known)):
                yield name, address_of(name, **dict(zip(known, values, strict=True)))

    def visitor_for(self, address):
        """A secret link asks nothing of someone who already has what it gives."""
        return self.stranger if address.startswith("/l/") else self.owner


def make_world():
    owner, rng = Client(raise_request_exception=False), Random(0)
    notebook = notebook_of(owner)
    make_sheet(owner, "pas", "spades 9 4 3")
    make_sheet(owner, "spades 9 4 3", "hearts")
    ended = make_sheet(owner, "spades 9 4 3", "hearts 3 8 5", "clubs 5 3 8")
    owner.post(address_of("sheet:end", match_id=ended.pk), write_conditions(ended))

    def table(*others):
        return open_table(notebook, uuid4(), "Ayşe", others, HouseRules())

    lobby, kupon, playing, finished = table(None, None), *(table(*[Level.CLUB] * 2) for _ in "123")
    play_until(kupon.pk, rng, lambda deal: deal.phase is Phase.KUPON and deal.turn == 0)
    play_until(playing.pk, rng, lambda deal: at(2, 3)(deal) and deal.turn == 0)
    play_until(finished.pk, rng, lambda deal: False)
    Daily.objects.create(day=timezone.localdate(), secret="of the tests", experts_total=4)
    daily = get_or_start_attempt(timezone.localdate(), notebook).match
    play_until(daily.pk, rng, lambda deal: False)
    offer_seat_move(playing.accesses.get())

    links = Link.objects.filter(match__in=[ended, lobby]) | Link.objects.filter(seat=0)
    tokens = [link.token for link in (*links.order_by("pk"), get_or_create_link(notebook))]
    check = notebook.imports.create(kind="duplicates", status="preview")
    check.items.create(existing_id=ended.pk, content=load_copy(ended).pack())
    group = make_group(owner, ended)
    evening = group.evenings.create()
    set_attendees(evening, "ABCD")
    evening.guests.create(notebook=notebook, name="A")
    club_night = evening_without_group(owner, SEVEN)
    finish(start_round(owner, club_night)[0])
    club_night.guests.create(
        notebook=notebook, name=club_night.matches.latest("table_number").names[0]
    )
    file = ContentFile(write_record(random_record(rng)), "match.json")
    parameters = {
        "match_id": list(Match.objects.order_by("started_at").values_list("pk", flat=True)),
        "token": [
            *tokens,
            group.links.get(role="keep").token,
            *(link.token for link in evening.links.order_by("role")),
        ],
        "upload_id": [start_import(notebook, file, parse_if_small(file, "UTC")).pk],
        "lesson": [each.slug for each in LESSONS],
        "group_id": [group.pk],
        "evening_id": [evening.pk, club_night.pk],
    }
    return World(owner, Client(raise_request_exception=False), parameters)
