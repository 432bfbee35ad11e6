"""Each match of a stored evening becomes a round at one table, and each evening gets a second link.

The stored link goes on only watching. The one for players has a new token.
"""

import secrets
from collections import defaultdict
from typing import Any
from uuid import uuid4

from django.db import migrations
from django.db.models import Count, Q
from django.db.models.functions import Coalesce

# So many people would fill a second table.
TWO_TABLES = 6


def convert(apps: Any, schema_editor: Any) -> None:
    evening_model, link_model, match_model, round_model, seat_model = (
        apps.get_model("matches", name) for name in ("Evening", "Link", "Match", "Round", "Seat")
    )
    evenings = evening_model.objects
    link_model.objects.bulk_create(
        link_model(evening_id=pk, role="keep", token=secrets.token_urlsafe(16))
        for pk in evenings.values_list("pk", flat=True)
    )
    full = evenings.alias(here=Count("players")).filter(here__gte=TWO_TABLES)
    evenings.filter(pk__in=full.values("pk")).update(tables=1)

    here, seated = defaultdict(list), defaultdict(set)
    attendees = evening_model.players.through.objects.order_by("player")
    for evening_id, name in attendees.values_list("evening", "player__name"):
        here[evening_id].append(name)
    # A match that was taken out keeps its round, to which it can return.
    matches = match_model.objects.filter(Q(evening__isnull=False) | Q(former_evening__isnull=False))
    for match_id, name in seat_model.objects.filter(match__in=matches).values_list("match", "name"):
        seated[match_id].add(name)

    counts: defaultdict[Any, int] = defaultdict(int)
    rounds, placed = [], []
    in_order = matches.order_by("started_at", "pk")
    for match_id, evening_id in in_order.values_list("pk", Coalesce("evening", "former_evening")):
        counts[evening_id] += 1
        sitting_out = [name for name in here[evening_id] if name not in seated[match_id]]
        new = round_model(
            id=uuid4(), evening_id=evening_id, number=counts[evening_id], sitting_out=sitting_out
        )
        rounds.append(new)
        placed.append(match_model(id=match_id, round=new, table_number=1))
    round_model.objects.bulk_create(rounds, batch_size=500)
    match_model.objects.bulk_update(placed, ["round", "table_number"], batch_size=100)


class Migration(migrations.Migration):
    dependencies = [("matches", "0039_rounds_and_guests")]

    operations = [migrations.RunPython(convert)]
