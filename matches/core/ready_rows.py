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
_DEAL_ID = f"(SELECT id FROM {Deal._meta.db_table} WHERE match_id = %s AND position = %s)"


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
        columns = [each.attname for each in _DEAL_FIELDS]
        self._insert(Deal, ["match_id", *columns], ["%s"] * (1 + len(columns)), self._deals)
        values = [_DEAL_ID, "%s", "%s", "%s"]
        self._insert(DealSeat, ["deal_id", "seat", "target", "tricks"], values, self._rows.seats)
        self._insert(
            DrawEntitlement, ["deal_id", "by", "source", "cards"], values, self._rows.draws
        )

    def _insert(
        self, model: type[Model], columns: list[str], values: list[str], rows: Sequence[Any]
    ) -> None:
        """The match's id goes before each row's parameters."""
        if not rows:
            return
        database, match_id = connections[DEFAULT_DB_ALIAS], self._match.pk.hex
        names = ", ".join(map(database.ops.quote_name, columns))
        sql = f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({', '.join(values)})"
        with database.cursor() as cursor:
            cursor.executemany(sql, [(match_id, *row) for row in rows])
