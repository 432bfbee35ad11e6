"""Rows as plain values, ready for the database.

`bulk_create` needs an object for every row, and converts each value while the lock is held. For a
match of 500 passes that would keep other writers waiting for a tenth of a second.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model

from matches.models import Deal, DealSeat, DrawEntitlement
from matches.records.record import Remark
from matches.rules import Announcement

_GIVEN = ["match_id", "position", "cards", "moves"]
_CONVERTED = [each for each in Deal._meta.fields if each.attname not in ("id", *_GIVEN)]
# No column of these tables converts such values: the one of JSON holds a list or NULL.
_AS_THEY_ARE = {int, bool, str, type(None)}
# SQLite prepares a table's checks anew for each statement, which costs more than a row does.
_ROWS_AT_ONCE = 20
_DEAL_ID = f"(SELECT id FROM {Deal._meta.db_table} WHERE match_id = %s AND position = %s)"


class ReadyRows:
    """Of one match or many. An entry's rows begin with its match's id and its position."""

    def __init__(self) -> None:
        # Then the cards, the moves and `deal_values`.
        self.deals: list[tuple[Any, ...]] = []
        # Then the seat, its target and its tricks.
        self.seats: list[tuple[str, int, int, int, int | None]] = []
        # Then who draws, from whom, and how many cards.
        self.draws: list[tuple[str, int, int, int, int]] = []
        self._others: defaultdict[type[Model], list[tuple[Any, ...]]] = defaultdict(list)

    def add(self, *rows: Model) -> None:
        """Any other rows. They leave no field to a default of the database's."""
        for row in rows:
            self._others[type(row)].append(_values(row, _fields(type(row))))

    def insert(self) -> None:
        """Their matches must have no entries from the first of these on."""
        for model, rows in self._others.items():
            _insert(model, [each.attname for each in _fields(model)], rows)
        _insert(Deal, [*_GIVEN, *(each.attname for each in _CONVERTED)], self.deals)
        _insert(DealSeat, ["deal_id", "seat", "target", "tricks"], self.seats)
        _insert(DrawEntitlement, ["deal_id", "by", "source", "cards"], self.draws)


@lru_cache(maxsize=1024)
def deal_values(
    number: int, announcer: int, announcement: Announcement | None, remark: Remark, may_repeat: bool
) -> tuple[Any, ...]:
    """The same few come again in every match."""
    deal = Deal(number=number, announcer=announcer, may_repeat=may_repeat)
    deal.remark = remark
    if announcement:
        deal.announcement, deal.trump = announcement, announcement.trump or ""
    return _values(deal, _CONVERTED)


@cache
def _fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [each for each in model._meta.fields if each is not model._meta.auto_field]


def _values(row: Model, fields: Sequence["Field[Any, Any]"]) -> tuple[Any, ...]:
    database = connections[DEFAULT_DB_ALIAS]
    values = (each.pre_save(row, add=True) for each in fields)
    return tuple(
        value if type(value) in _AS_THEY_ARE else each.get_db_prep_save(value, database)
        for each, value in zip(fields, values, strict=True)
    )


def _insert(model: type[Model], columns: list[str], rows: Sequence[Any]) -> None:
    names = ", ".join(map(connection.ops.quote_name, columns))
    values = ", ".join(_DEAL_ID if each == "deal_id" else "%s" for each in columns)
    whole = len(rows) - len(rows) % _ROWS_AT_ONCE
    for size, part in ((_ROWS_AT_ONCE, rows[:whole]), (1, rows[whole:])):
        if part:
            several = ", ".join([f"({values})"] * size)
            sql = f"INSERT INTO {model._meta.db_table} ({names}) VALUES {several}"
            runs = [list(chain(*part[i : i + size])) for i in range(0, len(part), size)]
            with connection.cursor() as cursor:
                cursor.executemany(sql, runs)
