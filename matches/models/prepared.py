"""The few queries that every tap and every update makes. The ORM words each only once.

Wording one takes ten times as long as running it.
"""

from collections.abc import Callable, Iterator, Sequence
from threading import local
from typing import Any, TypeVar
from uuid import UUID

from django.db import connection, models

Stored = TypeVar("Stored", bound=models.Model)


def as_stored(value: UUID) -> Any:
    return value if connection.features.has_native_uuid_field else value.hex


class Prepared(local):
    """`build` must use its arguments as the query's only parameters, in the same order."""

    def __init__(self, build: Callable[..., models.QuerySet[Any, Any]]) -> None:
        self._build = build
        self._sql = ""

    def __call__(self, *arguments: UUID | str) -> list[Sequence[Any]]:
        """Rows of the queryset's columns, with those of `select_related` after its own."""
        values = tuple(as_stored(each) if isinstance(each, UUID) else each for each in arguments)
        if not self._sql:
            self._compiler = self._build(*arguments).query.get_compiler(connection.alias)
            sql, parameters = self._compiler.as_sql()
            if tuple(parameters) != values:
                raise ValueError(f"The query's parameters are not its arguments: {sql}")
            self._sql = sql
        with connection.cursor() as cursor:
            cursor.execute(self._sql, values)
            return list(self._compiler.results_iter([cursor.fetchall()]))


def take(model: type[Stored], columns: Iterator[Any]) -> Stored:
    """An instance from the next columns of a row."""
    names = [field.attname for field in model._meta.concrete_fields]
    return model.from_db(connection.alias, names, [next(columns) for _ in names])
