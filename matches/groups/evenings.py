"""Reading evenings, with everyone under the name that the group knows them by."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from hashlib import sha256

from django.db.models import Prefetch, prefetch_related_objects
from django.utils import timezone

from matches.core.people import People
from matches.models import Evening, Match
from matches.rules.seats import SEATS

from .standings import Standing, evening_table, winners
from .turns import Lineup, PlayedMatch, propose_lineup

# An open evening counts as abandoned after this long without a change.
ABANDONED_AFTER = timedelta(hours=12)


@dataclass
class EveningState:
    evening: Evening
    people: People
    here: list[str]
    matches: list[Match]
    # Parallel to `matches`.
    history: list[PlayedMatch]

    @property
    def running(self) -> Match | None:
        return next((match for match in reversed(self.matches) if not match.is_over), None)

    @property
    def is_over(self) -> bool:
        return self.evening.ended_at is not None

    @property
    def is_abandoned(self) -> bool:
        latest = max([self.evening.started_at, *(match.changed_at for match in self.matches)])
        return not self.is_over and timezone.now() - latest > ABANDONED_AFTER

    @cached_property
    def table(self) -> list[Standing]:
        return evening_table(self.history, () if self.is_over else self.here)

    @property
    def winners(self) -> list[str]:
        return winners(self.table)

    @cached_property
    def proposal(self) -> Lineup:
        """Empty if a merge of people has left fewer than three."""
        if len(self.here) < len(SEATS):
            return ()
        pairs = zip(self.matches, self.history, strict=True)
        played = [each for match, each in pairs if match.deals_played]
        return propose_lineup(self.here, played, self.evening.turns, str(self.evening.pk))

    @property
    def sitting_out(self) -> list[str]:
        running = self.running
        playing = self.history[self.matches.index(running)].people if running else self.proposal
        return [name for name in self.here if name not in playing]

    @property
    def fingerprint(self) -> str:
        """Changes with anything that the evening's page shows."""
        evening, versions = self.evening, [(match.pk, match.version) for match in self.matches]
        shown = evening.turns, evening.house_rules, evening.ended_at
        return sha256(ascii((shown, versions, self.here, self.history)).encode()).hexdigest()[:16]


def load_evenings(evenings: Sequence[Evening], people: People) -> list[EveningState]:
    """Three queries, however many there are."""
    in_order = Match.objects.order_by("started_at", "pk").prefetch_related("seats")
    prefetch_related_objects(evenings, "players", Prefetch("matches", in_order))
    return [
        EveningState(
            evening,
            people,
            list(dict.fromkeys(people.name_of(each.name) for each in evening.players.all())),
            list(evening.matches.all()),
            [_played(match, people) for match in evening.matches.all()],
        )
        for evening in evenings
    ]


def load_evening(evening: Evening) -> EveningState:
    return load_evenings([evening], People(evening.group))[0]


def _played(match: Match, people: People) -> PlayedMatch:
    seats = match.seats.all()
    totals, places = tuple(seat.total for seat in seats), tuple(seat.place for seat in seats)
    return PlayedMatch(tuple(people.at_table(match.names)), totals, places)
