"""The product's own optional keys. Another program may use the same words for something else,
so a value that we would not have written is left out, and listed in `Record.unfit`."""

import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import get_args

from matches.rules import Contracts, HouseRules, Line, RuleError, Standings
from matches.rules.seats import SEATS, BySeat, by_seat

from .errors import RecordError
from .fields import JsonObject, line_as_json, parse_line
from .limits import MAX_ID_LENGTH, MAX_NOTE_LENGTH
from .record import NO_REMARK, Kind, Record, Remark, UnfitValue

_FLAGS = ("ended_early", "taken_back", "by_lot", "hinted")
_BOT_LEVELS = ("beginner", "club", "expert")
# Any time zone can show these without leaving the calendar.
YEARS = range(1900, 9000)
_EVERY_CONTRACT = Standings(HouseRules(contracts=Contracts.SIX))


def parse_extras(source: JsonObject) -> JsonObject:
    """Keyword arguments for `Record`."""
    kind = source.get("kind")
    return {
        "id": _parse_id(source.get("id")),
        "started_at": _parse_time(source.get("started_at")),
        "kind": kind if kind in get_args(Kind) else None,
        "bots": _parse_bots(source.get("bots")),
        **{flag: source.get(flag) is True for flag in _FLAGS},
    }


def extras_as_json(record: Record) -> JsonObject:
    return _without_blanks(
        id=record.id,
        started_at=record.started_at and record.started_at.isoformat(),
        kind=record.kind,
        bots=any(record.bots) and list(record.bots),
        **{flag: getattr(record, flag) for flag in _FLAGS},
    )


def parse_remark(source: JsonObject) -> Remark:
    note = source.get("note")
    remark = Remark(
        note=clean_note(note) if isinstance(note, str) else "",
        was=_parse_former_line(source.get("was")),
        added=source.get("added") is True,
        stand_in=_parse_stand_in(source),
    )
    return remark if any(remark) else NO_REMARK


def remark_as_json(remark: Remark) -> JsonObject:
    was = remark.was and line_as_json(remark.was)
    stand_in = list(remark.stand_in)
    return _without_blanks(note=remark.note, was=was, added=remark.added, stand_in=stand_in)


def unfit_values(source: JsonObject, deals: list[JsonObject]) -> Iterator[UnfitValue]:
    """What `parse_extras` and `parse_remark` do not keep as it stands. `null` is no value."""
    kept = parse_extras(source)
    for key, value in kept.items():
        if (given := source.get(key)) is None:
            continue
        if key in _FLAGS:
            fits = given is value
        else:
            fits = given == list(value) if key == "bots" else value is not None
        if not fits:
            yield UnfitValue(key)
    for index, deal in enumerate(deals):
        note, was, added, stand_in = (deal.get(key) for key in Remark._fields)
        if note is not None and not (isinstance(note, str) and is_one_line(note)):
            yield UnfitValue("note", index)
        if was is not None and _parse_former_line(was) is None:
            yield UnfitValue("was", index)
        if added is not None and not isinstance(added, bool):
            yield UnfitValue("added", index)
        if stand_in not in (None, []) and not _parse_stand_in(deal):
            yield UnfitValue("stand_in", index)


def is_one_line(text: str) -> bool:
    """Whether `clean_note` would change nothing but its spacing."""
    return clean_note(text) == " ".join(text.split())


def clean_note(text: str) -> str:
    """One line that any database can store, cut to the limit."""
    line = " ".join(text.split())[:MAX_NOTE_LENGTH]
    return "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs")).strip()


def _without_blanks(**values: object) -> JsonObject:
    return {key: value for key, value in values.items() if value}


def _parse_id(value: object) -> str | None:
    if isinstance(value, str) and len(value) <= MAX_ID_LENGTH and value.isprintable():
        return value.strip() or None
    return None


def _parse_time(value: object) -> datetime | None:
    if not isinstance(value, str):
        return None
    try:
        time = datetime.fromisoformat(value)
    except ValueError:
        return None
    return time.astimezone(UTC) if time.tzinfo and time.year in YEARS else None


def _parse_bots(value: object) -> BySeat[str | None]:
    if not isinstance(value, list) or len(value) != len(SEATS):
        return None, None, None
    return by_seat(level if level in _BOT_LEVELS else None for level in value)


def _parse_stand_in(entry: JsonObject) -> tuple[int, ...]:
    indexes, moves = entry.get("stand_in"), entry.get("moves")
    if not isinstance(indexes, list) or not isinstance(moves, list):
        return ()
    fits = all(type(index) is int and 0 <= index < len(moves) for index in indexes)
    return tuple(sorted(set(indexes))) if fits else ()


def _parse_former_line(value: object) -> Line | None:
    if not isinstance(value, dict):
        return None
    try:
        return _EVERY_CONTRACT.add(parse_line(value)).lines[0]
    except (RecordError, RuleError):
        return None
