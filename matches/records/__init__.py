"""Matches as files: JSON records, CSV score sheets and whole notebooks."""

from .errors import Flaw, RecordError
from .extras import clean_note
from .files import read_file
from .fingerprints import exact_fingerprint, fingerprint
from .json_record import parse_record, read_record, record_as_json, write_record
from .limits import MAX_FILE_BYTES, MAX_NOTE_LENGTH
from .notebook import write_notebook
from .record import Record, Remark
from .sheet_writer import write_sheet
from .verdicts import verdict

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_NOTE_LENGTH",
    "Flaw",
    "Record",
    "RecordError",
    "Remark",
    "clean_note",
    "exact_fingerprint",
    "fingerprint",
    "parse_record",
    "read_file",
    "read_record",
    "record_as_json",
    "verdict",
    "write_notebook",
    "write_record",
    "write_sheet",
]
