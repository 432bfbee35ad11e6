"""The required keys of a JSON record, each checked for its type."""

from typing import Any, TypeVar

from matches.rules import Announcement, Line
from matches.rules.seats import SEATS, BySeat, by_seat
from matches.rules.standings import BARE_LINES

from .errors import Flaw, RecordError

T = TypeVar("T")
JsonObject = dict[str, Any]


def required(source: JsonObject, key: str, kind: type[T]) -> T:
    if key not in source:
        raise RecordError(Flaw.KEY_MISSING, key=key)
    return _checked(source[key], key, kind)


def required_by_seat(source: JsonObject, key: str, kind: type[T]) -> BySeat[T]:
    values = required(source, key, list)
    if len(values) != len(SEATS):
        raise RecordError(Flaw.KEY_MALFORMED, key=key)
    return by_seat(_checked(value, key, kind) for value in values)


def parse_line(source: JsonObject) -> Line:
    announcement = Announcement.parse(required(source, "announcement", str))
    if source.get("tricks") is None:
        return BARE_LINES[announcement]
    return Line(announcement, required_by_seat(source, "tricks", int))


def line_as_json(line: Line) -> JsonObject:
    tricks = {"tricks": list(line.tricks)} if line.tricks else {}
    return {"announcement": line.announcement.value, **tricks}


def _checked(value: object, key: str, kind: type[T]) -> T:
    if isinstance(value, bool) or not isinstance(value, kind):
        raise RecordError(Flaw.KEY_MALFORMED, key=key)
    return value
