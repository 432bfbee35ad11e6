"""Dates as people type them into a column, a title or a tab's name."""

import re
from datetime import date, time, timedelta
from typing import NamedTuple

from .sheet_cells import fold, remembered
from .sheet_words import MONTHS, ROMAN_MONTHS

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"

YEARS = range(1950, 2050)
_YEAR = r"(?P<year>\d{4}|\d\d)(?![\d:])"
_WORD = r"(?P<month>[^\W\d_]{3,12})"
_FORMS = [
    re.compile(rf"(?<![\d./-]){form}")
    for form in (
        r"(?P<year>\d{4})[-./](?P<month>\d\d?)[-./](?P<day>\d\d?)(?!\d)",
        rf"(?P<day>\d\d?)(?P<mark>[-./]) ?(?P<month>\d\d?)(?P=mark) ?{_YEAR}",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th|-?[врмт]и)?[-./ ]{{0,2}}{_WORD}[-./, ]{{1,2}}{_YEAR}",
        rf"(?P<day>\d\d?)[-./ ]{{1,2}}(?P<month>[IVX]{{1,4}})[-./ ]{{1,2}}{_YEAR}",
        rf"\b{_WORD}\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? {_YEAR}",
        r"^(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)$",
    )
]
_TIME = re.compile(r"(?<![\d:+-])([01]?\d|2[0-3]):([0-5]\d)(?::\d\d)?\s?([ap]m)?", re.IGNORECASE)
# A date cell that has lost its format shows the days since Excel's epoch.
_SERIAL, _EPOCH = re.compile(r"([34]\d{4})(?:[.,]\d+)?"), date(1899, 12, 30)


class ParsedDate(NamedTuple):
    """What a text means if its day comes first, and if its month does."""

    day_first: date | None
    month_first: date | None
    time: time | None

    @property
    def is_ambiguous(self) -> bool:
        return None not in self[:2] and self.day_first != self.month_first

    @property
    def proves(self) -> str | None:
        """The order, if the text is a date in just one."""
        return DAY_FIRST if not self.month_first else MONTH_FIRST if not self.day_first else None

    def day(self, order: str | None) -> date | None:
        if self.is_ambiguous and order is None:
            return None
        either = self.day_first or self.month_first
        return (self.month_first or either) if order == MONTH_FIRST else either


@remembered
def find_date(text: str) -> ParsedDate | None:
    if serial := _SERIAL.fullmatch(text):
        day = _EPOCH + timedelta(int(serial[1]))
        return ParsedDate(day, day, None)
    for found in (found for form in _FORMS for found in form.finditer(text)):
        year, month, number = _year(found["year"]), _month(found["month"]), int(found["day"])
        day_first = month_first = _date(year, month, number)
        # Nobody who writes dots puts the month first.
        if found.groupdict().get("mark") in ("/", "-"):
            month_first = _date(year, number, month)
        if day_first or month_first:
            return ParsedDate(day_first, month_first, _time(text[found.end() :]))
    return None


def _year(digits: str) -> int:
    return int(digits) if len(digits) > 2 else YEARS[(int(digits) - YEARS.start) % 100]


def _month(text: str) -> int:
    if text.isdecimal():
        return int(text)
    if text.lower() in ROMAN_MONTHS:
        return ROMAN_MONTHS.index(text.lower()) + 1
    named = (pair for names in MONTHS for pair in enumerate(names.split(), start=1))
    return next((number for number, name in named if name.startswith(fold(text))), 0)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in YEARS else None
    except ValueError:
        return None


def _time(text: str) -> time | None:
    """Midnight is how spreadsheets write a date without a time."""
    if not (found := _TIME.search(text)):
        return None
    hour, minute = int(found[1]), int(found[2])
    if found[3]:
        hour = hour % 12 + 12 * (found[3].lower() == "pm")
    return time(hour, minute) if hour or minute else None
