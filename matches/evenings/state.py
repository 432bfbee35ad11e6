"""Reading evenings, with everyone under the name that the group knows them by."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Prefetch, Subquery, prefetch_related_objects
from django.utils import timezone

from matches.core.people import People
from matches.models import Deal, Evening, Match, Round
from matches.rules import Announcement
from matches.rules.seats import SEATS

from .seating import Seating, propose_seating
from .standings import PlayedMatch, PlayedRound, Standing, standings, winners

# An open evening counts as abandoned after this long without a change.
ABANDONED_AFTER = timedelta(hours=12)

# A large field takes most of a second to seat, and every open page shows the same proposal.
_propose_seating = lru_cache(maxsize=64)(propose_seating)


class TableState(NamedTuple):
    """One table in one round. `played` has its people and their running totals, by seat."""

    round_number: int
    number: int
    match: Match
    played: PlayedMatch
    # What has been called in the deal that is being played.
    contract: Announcement | None

    @property
    def deal_number(self) -> int:
        return self.match.deals_played + 1


class RoundState(NamedTuple):
    """It lacks the tables whose matches were taken out of the group."""

    id: UUID
    number: int
    tables: list[TableState]
    sitting_out: tuple[str, ...]

    @property
    def played(self) -> PlayedRound:
        return PlayedRound(tuple(table.played for table in self.tables), self.sitting_out)

    @property
    def has_scores(self) -> bool:
        return any(table.match.deals_played for table in self.tables)

    @property
    def seated_twice(self) -> list[str]:
        """After a sheet's names were corrected, or two people were merged."""
        seats = Counter(name for table in self.tables for name in table.played.people)
        return [name for name, count in seats.items() if count > 1]

    def table_of(self, name: str) -> TableState | None:
        return next((table for table in self.tables if name in table.played.people), None)


@dataclass
class EveningState:
    evening: Evening
    people: People
    here: list[str]
    rounds: list[RoundState]

    @property
    def current(self) -> RoundState | None:
        """The latest round, even if it is over."""
        return self.rounds[-1] if self.rounds else None

    @property
    def next_number(self) -> int:
        return self.rounds[-1].number + 1 if self.rounds else 1

    @cached_property
    def tables(self) -> list[TableState]:
        """Those of all rounds, in order."""
        return [table for each in self.rounds for table in each.tables]

    @property
    def matches(self) -> list[Match]:
        return [table.match for table in self.tables]

    @cached_property
    def running(self) -> list[TableState]:
        """The tables that are playing. Between rounds, an earlier match may have been reopened."""
        return [table for table in self.tables if not table.match.is_over]

    @property
    def is_over(self) -> bool:
        return self.evening.ended_at is not None

    @property
    def is_abandoned(self) -> bool:
        latest = max([self.evening.started_at, *(match.changed_at for match in self.matches)])
        return not self.is_over and timezone.now() - latest > ABANDONED_AFTER

    @property
    def has_played_its_rounds(self) -> bool:
        planned = self.evening.planned_rounds
        return bool(planned and not self.running and self.next_number > planned)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings([each.played for each in self.rounds], () if self.is_over else self.here)

    @property
    def winners(self) -> list[str]:
        return winners(self.standings)

    @property
    def history(self) -> tuple[PlayedRound, ...]:
        """The rounds that count for seating: one that was ended before its first deal does not."""
        return tuple(each.played for each in self.rounds if each.has_scores)

    @property
    def table_count(self) -> int:
        """How many tables the next round has."""
        evening, filled = self.evening, len(self.here) // len(SEATS)
        most = 1 if evening.turns == Evening.Turns.LAST_GOES_OUT else evening.tables
        return min(filled, most or filled)

    @property
    def proposal(self) -> Seating:
        """The next round. It has no tables if fewer than three are here."""
        evening = self.evening
        return _propose_seating(
            tuple(self.here),
            self.history,
            method=evening.turns,
            seed=str(evening.pk),
            tables=self.table_count,
        )

    @property
    def fingerprint(self) -> str:
        """Changes with anything that a page shows of the evening, but for its links."""
        evening = self.evening
        choices = evening.turns, evening.tables, evening.planned_rounds, evening.house_rules
        rounds = [(each.id, each.played) for each in self.rounds]
        versions = [(match.pk, match.version) for match in self.matches]
        group = evening.group.name, evening.group.is_listed
        return digest(choices, evening.ended_at, group, self.here, rounds, versions)


def digest(*shown: object) -> str:
    return sha256(ascii(shown).encode()).hexdigest()[:16]


def load_evenings(evenings: Sequence[Evening], people: People) -> list[EveningState]:
    """Four queries, however many evenings, rounds and tables there are."""
    open_deal = Deal.objects.filter(match=OuterRef("pk"), number__gt=OuterRef("deals_played"))
    called = open_deal.exclude(announcement=Announcement.PAS).values("announcement")[:1]
    matches = Match.objects.annotate(contract=Subquery(called)).order_by("table_number")
    prefetch_related_objects(
        evenings, "players", "rounds", Prefetch("matches", matches.prefetch_related("seats"))
    )
    return [_state_of(evening, people) for evening in evenings]


def load_evening(evening: Evening) -> EveningState:
    """Five queries. An instance keeps what they read, so take a new one after a write."""
    return load_evenings([evening], People(evening.group))[0]


def _state_of(evening: Evening, people: People) -> EveningState:
    by_round = defaultdict(list)
    for match in evening.matches.all():
        by_round[match.round_id].append(match)
    here = dict.fromkeys(people.name_of(each.name) for each in evening.players.all())
    rounds = [_round_state(each, by_round[each.pk], people) for each in evening.rounds.all()]
    return EveningState(evening, people, list(here), rounds)


def _round_state(stored: Round, matches: Sequence[Match], people: People) -> RoundState:
    tables = [_table_state(stored, match, people) for match in matches]
    # A sheet's names may have been corrected since, to those of people who were to sit out.
    seated = {name for table in tables for name in table.played.people}
    names = dict.fromkeys(map(people.name_of, stored.sitting_out))
    sitting_out = tuple(name for name in names if name not in seated)
    return RoundState(stored.pk, stored.number, tables, sitting_out)


def _table_state(stored: Round, match: Match, people: People) -> TableState:
    seats, called = match.seats.all(), vars(match)["contract"]
    totals, places = tuple(seat.total for seat in seats), tuple(seat.place for seat in seats)
    played = PlayedMatch(people.at_table(match.names), totals, places, match.first_announcer)
    contract = Announcement(called) if called else None
    return TableState(stored.number, match.table_number or 1, match, played, contract)
