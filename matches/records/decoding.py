"""From the bytes that editors and spreadsheets save to text."""

import codecs

from .errors import Flaw, RecordError

BOM = "\ufeff"

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKED_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
# What Turkish Excel writes as "CSV", "CSV (MS-DOS)" and "CSV (Macintosh)".
_LEGACY_ENCODINGS = ("cp1254", "cp857", "mac_turkish")
_TURKISH_LETTERS = "çğıöşüÇĞİÖŞÜ"
_LIKELY_CHARACTERS = _TURKISH_LETTERS + "–’“”\xa0"


def decode(data: bytes) -> str:
    """The text, with its byte order mark if it has one."""
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise RecordError(Flaw.WORKBOOK)
    encoding = _unicode_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if ends_mid_character(error) and (encoding or not data[: error.start].isascii()):
            raise RecordError(Flaw.CUT_OFF) from None
        if encoding:
            raise RecordError(Flaw.NOT_TEXT) from None
        if any(letter.encode() in data for letter in _TURKISH_LETTERS):
            # Damaged UTF-8, whose names any other encoding would garble.
            raise RecordError(Flaw.NOT_UTF8) from None
        text = _decode_legacy(data)
    if "\0" in text:
        raise RecordError(Flaw.NOT_TEXT)
    return text.removesuffix("\x1a")  # MS-DOS's end of file


def ends_mid_character(error: UnicodeDecodeError) -> bool:
    return error.reason in ("unexpected end of data", "truncated data")


def _unicode_encoding(data: bytes) -> str | None:
    for encoding in _MARKED_ENCODINGS:
        if data.startswith(codecs.encode(BOM, encoding)):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of each Latin letter.
    start = data[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_legacy(data: bytes) -> str:
    def likelihood(encoding: str) -> int:
        return sum(map(data.count, _LIKELY_CHARACTERS.encode(encoding, "ignore")))

    try:
        return data.decode(max(_LEGACY_ENCODINGS, key=likelihood))
    except UnicodeDecodeError:
        raise RecordError(Flaw.NOT_TEXT) from None
