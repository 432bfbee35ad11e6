"""Finding a notebook by its players' names, for someone who has lost the cookie and the link."""

from collections.abc import Sequence
from difflib import get_close_matches

from django.db.models import Max, Q, QuerySet
from django.db.models.functions import Coalesce

from matches.models import Member, Notebook, Player, Seat
from matches.rules.names import name_key, same_name

_PEOPLES_SEATS = Seat.objects.exclude(bot_level__gt="", away=False)
# Each place that holds a name: its rows, the name's column, and the way to the notebook.
_SOURCES = (
    (_PEOPLES_SEATS, "name", "match__accesses__notebook"),
    (_PEOPLES_SEATS, "name", "match__group__members__notebook"),
    (Player.objects.all(), "name", "notebook"),
    (Player.objects.all(), "name", "group__members__notebook"),
    (Member.objects.all(), "name", "notebook"),
)


class UnknownNameError(LookupError):
    def __init__(self, name: str, similar: list[str]) -> None:
        self.name, self.similar = name, similar


def notebooks_with(names: Sequence[str]) -> QuerySet[Notebook]:
    """Those that have every one of the names, the last used first.

    Only a notebook that a browser holds is found: never a group's own.
    Raises `UnknownNameError` for a name that is stored nowhere.
    """
    # Names are compared here, because no database folds İ and ı as `same_name` does.
    stored = {
        spelling
        for rows, column, _ in _SOURCES
        for spelling in rows.order_by().values_list(column, flat=True).distinct()
        if spelling
    }
    found = Notebook.objects.filter(devices__isnull=False)
    for name in names:
        spellings = [spelling for spelling in stored if same_name(spelling, name)]
        if not spellings:
            by_key = {name_key(spelling): spelling for spelling in sorted(stored)}
            similar = get_close_matches(name_key(name), by_key)
            raise UnknownNameError(name, [by_key[key] for key in similar])
        holders = Q()
        for rows, column, notebook in _SOURCES:
            holders |= Q(pk__in=rows.filter(**{f"{column}__in": spellings}).values(notebook))
        found = found.filter(holders)
    used_at = Max(Coalesce("devices__wrote_at", "devices__joined_at", "created_at"))
    return found.alias(used_at=used_at).order_by("-used_at", "-pk")
