"""Recognising a match that has no id. Fingerprints may be stored, so they must never change."""

import hashlib
import json

from matches.rules.names import name_key

from .json_record import entry_as_json
from .record import Record


def fingerprint(record: Record) -> str:
    """Covers what a score sheet keeps, so a match's CSV and its JSON record have the same one."""
    lines = [entry_as_json(line) for line in record.position.standings.lines]
    return _digest(record, lines)


def exact_fingerprint(record: Record) -> str:
    """Also covers the house rules, cards and moves, to tell apart matches with equal sheets."""
    return _digest(record, [record.rules.as_dict(), *map(entry_as_json, record.entries)])


def _digest(record: Record, content: object) -> str:
    parts = [list(map(name_key, record.players)), record.first_announcer, content]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
