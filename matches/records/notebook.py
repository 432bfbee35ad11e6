"""`batak-notebook/1`: many records in one file."""

import json
from collections.abc import Iterable

from .errors import Flaw, RecordError, located
from .fields import JsonObject, required
from .json_record import parse_record, record_as_json
from .limits import MAX_MATCHES
from .record import Record

NOTEBOOK_FORMAT = "batak-notebook/1"


def parse_notebook(source: JsonObject) -> tuple[Record, ...]:
    matches = required(source, "matches", list)
    if len(matches) > MAX_MATCHES:
        raise RecordError(Flaw.TOO_MANY_MATCHES, limit=MAX_MATCHES)
    records = []
    for index, match in enumerate(matches):
        with located(match=index):
            records.append(parse_record(match))
    return tuple(records)


def write_notebook(records: Iterable[Record]) -> bytes:
    """One match to a line, which keeps a long notebook both small and readable."""
    lines = ",\n".join(json.dumps(record_as_json(each), ensure_ascii=False) for each in records)
    return f'{{"format": "{NOTEBOOK_FORMAT}", "matches": [\n{lines}\n]}}\n'.encode()
