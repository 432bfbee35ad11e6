"""Mark each notebook's own name as its "me", and store its last match against bots as a choice."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import F, Q

DEFAULT_NAMES = ("Player", "Oyuncu", "Играч", "Gracz")
RULES = (
    *("passes", "draw_first", "must_trump", "must_beat", "contracts", "repeat", "knockout"),
    *("race_to", "targets", "kupon", "announce_on", "draw_early", "leader", "rotation"),
    "clockwise",
)


def copy_own_names(apps: Any, _schema_editor: Any) -> None:
    """A "me" stands. Without one it is the name last played under, or else that in a group."""

    def rows(model: str) -> Any:
        return apps.get_model("matches", model).objects.order_by("pk")

    names = dict(rows("Member").exclude(name="").values_list("notebook", "name"))
    named = rows("Notebook").exclude(own_name__in=["", *DEFAULT_NAMES])
    names |= dict(named.values_list("pk", "own_name"))
    marked = rows("Player").filter(is_me=True).exclude(name__in=DEFAULT_NAMES)
    names |= dict(marked.values_list("notebook", "name"))
    own = Q(index=F("match__accesses__seat")) | Q(index=F("match__accesses__restored_seat"))
    seats = rows("Seat").filter(own, name__in=DEFAULT_NAMES)
    nameless = defaultdict(set)
    for notebook, name in seats.values_list("match__accesses__notebook", "name"):
        nameless[notebook].add(name)

    renamed = rows("Player").filter(name__in=DEFAULT_NAMES, alias_of__isnull=False)
    for notebook, name in renamed.values_list("notebook", "name"):
        if name in nameless[notebook]:
            names.setdefault(notebook, name)

    for notebook, name in names.items():
        players = rows("Player").filter(notebook=notebook)
        me = players.get_or_create(notebook_id=notebook, name=name)[0]
        me = me.alias_of or me
        if me.name in DEFAULT_NAMES:
            continue
        for spelling in sorted(nameless[notebook]):
            players.get_or_create(notebook_id=notebook, name=spelling)
        unclaimed = players.filter(name__in=nameless[notebook], alias_of=None)
        players.filter(alias_of__in=list(unclaimed)).update(alias_of=me)
        players.update(is_me=False)
        unclaimed.update(alias_of=me, is_edited=True)
        players.filter(pk=me.pk).update(is_me=True, is_edited=True)


def copy_bot_choices(apps: Any, _schema_editor: Any) -> None:
    bots = apps.get_model("matches", "Seat").objects.filter(
        Q(match__origin="") | Q(match__accesses__restored_seat=0),
        match__accesses__is_host=True,
        match__kind="table",
        match__purpose="",
        index__gt=0,
        away=False,
        bot_level__gt="",
    )
    columns = [f"match__{column}" for column in ("length", *RULES)]
    rows = bots.order_by("match__started_at", "index").values_list(
        "match__accesses__notebook", "match", "bot_level", *columns
    )
    levels, choices = defaultdict(list), {}
    for notebook, match, level, length, *values in rows.iterator():
        levels[notebook, match].append(level)
        if len(levels[notebook, match]) == 2:
            rules = dict(zip(RULES, values, strict=True), deals=length or "all")
            choices[notebook] = {"rules": rules, "levels": levels[notebook, match]}
    notebooks = apps.get_model("matches", "Notebook").objects
    for notebook, choice in choices.items():
        notebooks.filter(pk=notebook).update(bot_choice=choice)


class Migration(migrations.Migration):
    dependencies = [("matches", "0036_bot_choice")]

    operations = [migrations.RunPython(copy_own_names), migrations.RunPython(copy_bot_choices)]
