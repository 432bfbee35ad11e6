"""A season as one spreadsheet: its table, its matches, and head to head."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from matches.records.workbook import Value, write_workbook
from matches.rules.seats import SEATS

from .careers import Career, careers, head_to_head
from .selection import Season

Rows = Iterator[Sequence[Value]]


def season_workbook(season: Season) -> bytes:
    table = careers(season.results)
    return write_workbook(
        {
            _("Season"): _table(table, season),
            _("Matches"): _matches(season),
            _("Head to head"): _head_to_head(table),
        }
    )


def _table(table: Sequence[Career], season: Season) -> Rows:
    yield [
        *(_("Place"), _("Player"), _("Average score"), pgettext("column", "Matches"), _("Wins")),
        *(_("Shared wins"), _("Total"), _("Form"), None, season.dates.label, season.format.label),
    ]
    for each in table:
        yield [
            *(each.rank, str(each.player), round(each.mean, 2), each.matches, each.wins),
            *(each.shared_wins, sum(each.totals), " ".join(map(str, each.form))),
        ]


def _matches(season: Season) -> Rows:
    """Each row is in order of place, which after a knockout may differ from that of totals."""
    headers = (_("Player"), _("Total"), _("Place"))
    yield [_("Date"), *(f"{header} {seat + 1}" for seat in SEATS for header in headers)]
    zone, name = timezone.get_current_timezone(), cache(str)
    for result in season.results:
        seats = zip(map(name, result.players), result.totals, result.places, strict=True)
        first, second, third = sorted(seats, key=itemgetter(2))
        yield [result.started_at.astimezone(zone).date(), *first, *second, *third]


def _head_to_head(table: Sequence[Career]) -> Rows:
    yield [
        _("Player"),
        _("Opponent"),
        _("Finished above"),
        _("Finished below"),
        _("Finished level"),
    ]
    for career in table:
        for rival, *counts in head_to_head(career):
            yield [str(career.player), str(rival), *counts]
