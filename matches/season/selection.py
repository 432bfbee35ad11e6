"""Which matches a page counts: by dates, by people or bots, and by format."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils import timezone
from django.utils.translation import gettext as _

from matches.wording.dates import short_day

from .formats import DEFAULT_FORMAT, MatchFormat
from .history import MatchResult


class DateRange(NamedTuple):
    """Whole days in the reader's time zone. Both ends are included."""

    since: date | None = None
    until: date | None = None

    @classmethod
    def of_year(cls, year: int) -> "DateRange":
        return cls(date(year, 1, 1), date(year, 12, 31))

    @property
    def label(self) -> str:
        since, until = (day and short_day(day) for day in self)
        if self.since and self == DateRange.of_year(self.since.year):
            return str(self.since.year)
        if since and until:
            return since if since == until else f"{since} – {until}"
        if since or until:
            words = _("From %(day)s") if since else _("Until %(day)s")
            return words % {"day": since or until}
        return _("All time")

    def select(self, results: Sequence[MatchResult]) -> Sequence[MatchResult]:
        """`results` must be oldest first."""
        start = bisect_left(results, self.since or date.min, key=day_of)
        return results[start : bisect_right(results, self.until or date.max, key=day_of)]


def day_of(result: MatchResult) -> date:
    return timezone.localdate(result.started_at)


class Season:
    """The results that a request selects.

    `against` defaults to people, unless only bots were played. If `game` names no format that
    was played, the most played one is used.
    """

    def __init__(
        self, results: Sequence[MatchResult], dates: DateRange, against: str, game: str
    ) -> None:
        self.dates, self._all = dates, results
        self._asked = {"against": against, "game": game}
        in_range = dates.select(results)
        self.bots_count = sum(result.with_bots for result in in_range)
        self.people_count = len(in_range) - self.bots_count
        only_bots = bool(self.bots_count) and not self.people_count
        self.against_bots = against == "bots" if against else only_bots
        of_opponents = [result for result in in_range if result.with_bots == self.against_bots]
        self.formats = sorted(
            Counter(result.format for result in of_opponents).items(), key=_most_played
        )
        played = [each for each, _count in self.formats] or [DEFAULT_FORMAT]
        self.format = next((each for each in played if each.slug == game), played[0])
        self.results = [result for result in of_opponents if result.format == self.format]

    @property
    def has_default_format(self) -> bool:
        return self.format == DEFAULT_FORMAT

    @property
    def years(self) -> list[DateRange]:
        """The years that have a match, latest first."""
        years, left = [], self._all
        while left:
            year = day_of(left[-1]).year
            years.append(DateRange.of_year(year))
            left = DateRange(until=date(year - 1, 12, 31)).select(left)
        return years

    @property
    def query(self) -> str:
        """The query string that selects the same matches on another page."""
        chosen = self._asked | self.dates._asdict()
        return urlencode({name: value for name, value in chosen.items() if value})


def _most_played(played: tuple[MatchFormat, int]) -> tuple[int, bool, str]:
    match_format, count = played
    return -count, match_format != DEFAULT_FORMAT, match_format.slug
