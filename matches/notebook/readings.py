"""A score sheet that does not state its rules may fit several games. The preview offers them."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.models import Upload
from matches.records import Record, RecordError, parse_record
from matches.records.files import open_file
from matches.records.notebook import MatchReader
from matches.records.sheet_readings import SheetReader


class Opened(NamedTuple):
    readers: Sequence[MatchReader]
    readings: Sequence[Record] = ()
    # Why the default rules do not fit the sheet. It has no reader until the user has chosen.
    doubt: RecordError | None = None


def open_upload(data: bytes) -> Opened:
    match open_file(data):
        case [SheetReader() as sheet]:
            return _open_sheet(sheet)
        case readers:
            return Opened(readers)


def _open_sheet(sheet: SheetReader) -> Opened:
    try:
        record = sheet()
    except RecordError as error:
        if not error.readings:
            raise
        return Opened([], error.readings, error)
    return Opened([lambda: record], sheet.readings)


def readings_of(upload: Upload) -> list[Record]:
    return list(map(parse_record, upload.readings))
