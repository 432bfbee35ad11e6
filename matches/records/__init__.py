"""Matches as files: JSON records, CSV score sheets and whole notebooks."""

from .errors import Flaw, RecordError
from .extras import clean_note
from .json_record import parse_record, read_record, record_as_json, write_record
from .limits import MAX_FILE_BYTES, MAX_NOTE_LENGTH
from .record import Record, Remark
from .verdicts import verdict

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_NOTE_LENGTH",
    "Flaw",
    "Record",
    "RecordError",
    "Remark",
    "clean_note",
    "parse_record",
    "read_record",
    "record_as_json",
    "verdict",
    "write_record",
]
