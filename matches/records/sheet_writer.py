"""A record as a CSV score sheet."""

import csv
import io

from matches.rules import Announcement

from .record import Record
from .sheet_cells import escape_name
from .sheet_rules import needs_rules_line, rules_line

# These words belong to the format, not to the translations: every version must read them back.
_HEADERS = ("deal", "announcer", "announcement")
_TURKISH: dict[str, str] = {
    "deal": "Tur",
    "announcer": "Anonsçu",
    "announcement": "Anons",
    Announcement.CLUBS: "Sinek",
    Announcement.DIAMONDS: "Karo",
    Announcement.HEARTS: "Kupa",
    Announcement.SPADES: "Maça",
    Announcement.NO_TRUMP: "Kozsuz",
    Announcement.MISERE: "El almaz",
    Announcement.PAS: "Pas",
}
_NO_TRICKS = ("", "", "")


def write_sheet(record: Record, language: str = "en") -> bytes:
    """Turkish Excel needs the semicolons to split the columns, and the mark to expect UTF-8."""
    words = _TURKISH if language.startswith("tr") else {}
    names = [escape_name(name) for name in record.players]
    rows = record.position.standings.rows

    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    if needs_rules_line(record.rules):
        writer.writerow([rules_line(record.rules), "", "", *_NO_TRICKS])
    writer.writerow([*(words.get(header, header) for header in _HEADERS), *names])
    for row in rows:
        announcement = words.get(row.announcement, row.announcement)
        writer.writerow(
            [row.number, names[row.announcer], announcement, *(row.tricks or _NO_TRICKS)]
        )
    if not rows:
        writer.writerow([1, names[record.first_announcer], "", *_NO_TRICKS])
    return text.getvalue().encode("utf-8-sig")
