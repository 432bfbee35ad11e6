"""A match's entries as plain values, ready for the database.

`bulk_create` converts every value while the lock is held. For a match of 500 passes that alone
would keep other writers waiting for a tenth of a second.
"""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from matches.core.ledger import Kept, entry_rows
from matches.models import Deal, DealSeat, DrawEntitlement, Match
from matches.notebook.copies import Copy


class ReadyEntries:
    def __init__(self, match: Match, copy: Copy) -> None:
        kept = list(map(Kept, copy.lines, copy.sheet.remarks))
        deals, seats, draws = entry_rows(match, copy.standings, kept, start=0)
        # As text: parsing the moves again is far slower.
        for deal, cards in zip(deals, copy.cards, strict=True):
            deal.cards, deal.moves = cards
        self._match = match
        self._deals = _Table(Deal, "match", deals)
        self._belongings = [
            (_Table(DealSeat, "deal", seats), [seat.deal.position for seat in seats]),
            (_Table(DrawEntitlement, "deal", draws), [draw.deal.position for draw in draws]),
        ]

    def insert(self) -> None:
        """Into a match that has none."""
        self._deals.insert([self._match.pk.hex] * len(self._deals.rows))
        ids = dict(self._match.deals.values_list("position", "pk"))
        for table, positions in self._belongings:
            table.insert([ids[position] for position in positions])


class _Table:
    """Rows that lack only the id of their `parent`."""

    def __init__(self, model: type[Model], parent: str, objects: Sequence[Model]) -> None:
        self._database = database = connections[DEFAULT_DB_ALIAS]
        fields: dict[str, Field[Any, Any]] = {
            each.name: each for each in model._meta.fields if not each.primary_key
        }
        columns = [fields.pop(parent).column, *(each.column for each in fields.values())]
        names = ", ".join(database.ops.quote_name(str(column)) for column in columns)
        marks = ", ".join(["%s"] * len(columns))
        self._sql = f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({marks})"
        self.rows = [
            [f.get_db_prep_save(f.value_from_object(each), database) for f in fields.values()]
            for each in objects
        ]

    def insert(self, parent_ids: Sequence[Any]) -> None:
        with self._database.cursor() as cursor:
            rows = [[pk, *row] for pk, row in zip(parent_ids, self.rows, strict=True)]
            cursor.executemany(self._sql, rows)
