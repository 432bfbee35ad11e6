from typing import Any

from django.db import migrations
from django.db.models import F, Q


def find_turns(apps: Any, _schema_editor: Any) -> None:
    """Only the rules can tell whose turn it is, so that is left to the bots' due work."""
    matches, seats, accesses = (
        apps.get_model("matches", name).objects for name in ("Match", "Seat", "Access")
    )
    # The host sits in the first seat.
    friends = seats.filter(Q(bot_level="") | Q(away=True), index__gt=0)
    running = matches.filter(kind="table", status="running", pk__in=friends.values("match"))
    running.update(bot_is_due=True, turn_since=F("changed_at"))
    over = matches.filter(kind="table", status__in=["finished", "ended-early"])
    accesses.filter(match__in=over).update(is_archived=True)


class Migration(migrations.Migration):
    dependencies = [("matches", "0042_pace_and_turn")]

    operations = [migrations.RunPython(find_turns, migrations.RunPython.noop)]
