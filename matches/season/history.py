"""The matches of a notebook or a group, and their players, read in two queries."""

import json
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Case, F, FilteredRelation, Q, TextField, Value, When
from django.db.models.functions import Cast, JSONArray

from matches.bots import Level
from matches.core.people import Owner, People
from matches.models import Group, Match
from matches.models.match import RULE_COLUMNS, rules_from
from matches.rules.seats import SEATS
from matches.wording.alphabet import alphabetical
from matches.wording.table import LEVEL_NAMES

from .formats import MatchFormat, format_of

# A row of `_read_matches`, and the positions of its columns.
Row = tuple[Any, ...]
_ID, _START, _RULES = 0, 1, 2
# Three names, and then three bots' levels.
_SEATING = slice(3, 9)
_TOTALS, _PLACES, _HANDS = slice(9, 12), slice(12, 15), slice(15, 18)
_outcome = itemgetter(_TOTALS, _PLACES, _HANDS)


class Contestant(NamedTuple):
    """A person, or a bot. The same bot at another level is another opponent."""

    name: str
    level: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({LEVEL_NAMES[Level(self.level)]})" if self.level else self.name

    @property
    def sort_key(self) -> tuple[Any, ...]:
        return alphabetical(self.name), self.level


class MatchResult(NamedTuple):
    """A match that counts in a season. The tuples are by seat."""

    # These two stay text until they are used. Parsing them all would double the time to read.
    match_id: str
    start: str
    format: MatchFormat
    with_bots: bool
    players: tuple[Contestant, ...]
    totals: tuple[int, ...]
    places: tuple[int, ...]
    hands: tuple[str, ...]

    @property
    def started_at(self) -> datetime:
        return datetime.fromisoformat(self.start).replace(tzinfo=UTC)


class MatchHistory:
    """Reads every match, so that a spelling is the same player whatever dates are selected."""

    def __init__(self, owner: Owner | None) -> None:
        rows = _read_matches(owner) if owner else []
        self._rows = sorted(rows, key=itemgetter(_START, _ID))
        lineups: Counter[tuple[str, ...]] = Counter()
        for seating, count in Counter(map(itemgetter(_SEATING), rows)).items():
            lineups[tuple(sorted(_spellings(seating)))] += count
        self.people = People(owner, lineups)

    def results(self) -> list[MatchResult]:
        """The matches that have a winner and no move taken back, oldest first."""
        person = cache(lambda spelling: Contestant(self.people.name_of(spelling)))

        @cache
        def seated(seating: Row) -> tuple[bool, tuple[Contestant, ...]]:
            players, with_bots = tuple(map(person, seating[:3])), any(seating[3:])
            is_plain = not with_bots and len(set(players)) == len(players)
            return with_bots, players if is_plain else self._contestants(seating)

        return [
            MatchResult(row[_ID], row[_START], match_format, *seated(row[_SEATING]), *_outcome(row))
            for row in self._rows
            if all(row[_PLACES]) and (match_format := _format(row[_RULES]))
        ]

    def _contestants(self, seating: Row) -> tuple[Contestant, ...]:
        people = self.people.at_table(_spellings(seating))
        seats = zip(people, seating[:3], seating[3:], strict=True)
        return tuple(Contestant(person or bot, level) for person, bot, level in seats)


def _spellings(seating: Row) -> tuple[str, ...]:
    """The seats' names, with a blank for each bot."""
    names, levels = seating[:3], seating[3:]
    if not any(levels):
        return names
    return tuple("" if bot else name for name, bot in zip(names, levels, strict=True))


def _read_matches(owner: Owner) -> list[Row]:
    """One row for each match, with no column that Django has to convert."""
    seats = {f"seat{n}": FilteredRelation("seats", condition=Q(seats__index=n)) for n in SEATS}

    def of_seats(column: str) -> Iterable[F]:
        return (F(f"{seat}__{column}") for seat in seats)

    # A bot that only stands in for someone who is away is not the seat's player.
    levels = (
        Case(When(**{f"{seat}__away": True}, then=Value("")), default=f"{seat}__bot_level")
        for seat in seats
    )
    ended_after = Case(When(status=Match.Status.ENDED_EARLY, then="deals_played"))
    listed = Match.listed().alias(**seats)
    matches = listed.filter(group=owner) if isinstance(owner, Group) else listed.held_by(owner)
    return list(
        matches.values_list(
            Cast("pk", TextField()),
            Cast("started_at", TextField()),
            Cast(JSONArray("taken_back", ended_after, *RULE_COLUMNS), TextField()),
            *of_seats("name"),
            *levels,
            *of_seats("total"),
            *of_seats("place"),
            *of_seats("hands"),
        )
    )


@lru_cache(maxsize=256)
def _format(columns: str) -> MatchFormat | None:
    """Parses a row's rules, which are a JSON array. `None` if moves were taken back."""
    taken_back, ended_after, *values = json.loads(columns)
    fields: Iterable[Any] = map(Match._meta.get_field, RULE_COLUMNS)
    rules = rules_from(*(each.to_python(value) for each, value in zip(fields, values, strict=True)))
    return None if taken_back else format_of(rules, ended_after)
