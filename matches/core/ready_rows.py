"""A match's entries as plain values, ready for the database.

`bulk_create` needs an object for every row, and converts each value while the lock is held. For a
match of 500 passes that would keep other writers waiting for a tenth of a second.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from matches.models import Deal, DealSeat, DrawEntitlement, Match

_DEAL_FIELDS = [each for each in Deal._meta.fields if each.name not in ("id", "match")]


class EntryRows(NamedTuple):
    """Seats and draws begin with the position of their deal, which has no id yet."""

    deals: list[Deal]
    # Then the seat, its target and its tricks.
    seats: list[tuple[int, int, int, int | None]]
    # Then who draws, from whom, and how many cards.
    draws: list[tuple[int, int, int, int]]


class ReadyRows:
    """A long match can be made ready before the lock is taken."""

    def __init__(self, match: Match, rows: EntryRows) -> None:
        database = connections[DEFAULT_DB_ALIAS]
        self._match, self._rows = match, rows
        self._deals = [
            [each.get_db_prep_save(each.value_from_object(deal), database) for each in _DEAL_FIELDS]
            for deal in rows.deals
        ]

    def insert(self) -> None:
        """Into a match that has no entries from the first of these on."""
        if not self._deals:
            return
        match, (deals, seats, draws) = self._match, self._rows
        columns = ["match_id", *(each.attname for each in _DEAL_FIELDS)]
        _insert(Deal, columns, [(match.pk.hex, *values) for values in self._deals])
        new = match.deals.filter(position__gte=deals[0].position)
        ids = dict(new.values_list("position", "pk"))
        _insert(
            DealSeat,
            ["deal_id", "seat", "target", "tricks"],
            [(ids[row[0]], *row[1:]) for row in seats],
        )
        _insert(
            DrawEntitlement,
            ["deal_id", "by", "source", "cards"],
            [(ids[row[0]], *row[1:]) for row in draws],
        )


def _insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    if not rows:
        return
    database = connections[DEFAULT_DB_ALIAS]
    names = ", ".join(map(database.ops.quote_name, columns))
    marks = ", ".join(["%s"] * len(columns))
    with database.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({marks})", rows)
