"""From the bytes that editors and spreadsheets save to text."""

import codecs
import io
import re

import webencodings

from .errors import Flaw, RecordError
from .limits import MAX_FILE_BYTES, MEGABYTE

BOM = "\ufeff"
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# JPEG, PNG, GIF, TIFF, WebP, HEIC or AVIF, and PDF.
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0[^\0].\0\0|MM\0\*|RIFF....WEBP"
    rb"|....ftyp(?:hei|hev|mif|msf|avi)|%PDF-",
    re.DOTALL,
)


def refuse_picture(start: bytes) -> None:
    if _PICTURE.match(start):
        raise RecordError(Flaw.PICTURE)


def as_utf8(data: bytes, encoding: str) -> bytes:
    """Read `data` in the encoding that its byte order mark names, or else in `encoding`."""
    # In pieces: in one string, a single emoji would make every character take four bytes.
    pieces = (data[start : start + MEGABYTE] for start in range(0, len(data), MEGABYTE))
    named, utf8 = webencodings.Encoding(encoding, codecs.lookup(encoding)), io.BytesIO()
    try:
        texts, _used = webencodings.iter_decode(pieces, named, errors="strict")
        for text in texts:
            if "\0" in text:
                raise RecordError(Flaw.NOT_TEXT)
            utf8.write(text.encode())
            if utf8.tell() > MAX_FILE_BYTES:
                raise RecordError(Flaw.TOO_LARGE, limit=MAX_FILE_BYTES // MEGABYTE)
    except UnicodeError as error:
        raise RecordError(Flaw.CUT_OFF if ends_mid_character(error) else Flaw.NOT_UTF8) from None
    return utf8.getvalue().removesuffix(b"\x1a")  # MS-DOS's end of file


def ends_mid_character(error: UnicodeError) -> bool:
    return getattr(error, "reason", "") in ("unexpected end of data", "truncated data")
