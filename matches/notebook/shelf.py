"""Finding a notebook's likely copies of a match without comparing it to all of them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache
from itertools import islice
from uuid import UUID

from matches.models import Match, Seat

from .copies import Copy, is_id, load_twins, own_origin
from .roster import rough_key

MOST_COMPARED = 12
_PER_LABEL = 3


class Shelf:
    """A notebook's matches by origin and by players. It holds only their ids."""

    def __init__(self, notebook_id: int | None) -> None:
        self.notebook_id = notebook_id
        self._sections: defaultdict[Hashable, list[UUID]] = defaultdict(list)
        self._labels: dict[Hashable, dict[int, list[UUID]]] = {}
        seats = Seat.objects.filter(match__accesses__notebook=notebook_id)
        seats = seats.exclude(match__purpose=Match.Purpose.RETRY)
        in_order = seats.order_by("match__started_at", "match_id", "index")
        tables, key_of = defaultdict(list), cache(rough_key)
        for pk, origin, name in in_order.values_list("match_id", "match__origin", "name"):
            tables[pk, origin].append(key_of(name))
        for (pk, origin), table in tables.items():
            if all(table):
                for each in {origin, own_origin(pk)} - {""}:
                    self._sections[each].append(pk)
                self._sections[tuple(table), not origin or is_id(origin)].append(pk)

    def count(self, origin: str) -> int:
        return len(self._sections.get(origin, ()))

    def near(self, copy: Copy) -> list[UUID]:
        """Those of its origin. Failing that, those of its players that no id tells from it."""
        if self.count(copy.origin):
            return self._likeliest(copy.origin, copy)
        with_id = [] if copy.has_id else self._likeliest((_table(copy), True), copy)
        return with_id + self._likeliest((_table(copy), False), copy)

    def _likeliest(self, section: Hashable, copy: Copy) -> list[UUID]:
        members = self._sections.get(section, [])
        if len(members) <= MOST_COMPARED:
            return members
        if section not in self._labels:
            self._labels[section] = self._label(members)
        labelled = self._labels[section]
        found = (pk for label in _sought(copy) for pk in labelled.get(hash(label), ()))
        return list(islice(dict.fromkeys(found), MOST_COMPARED))

    def _label(self, members: list[UUID]) -> dict[int, list[UUID]]:
        labelled: defaultdict[int, list[UUID]] = defaultdict(list)
        for twin in load_twins(self.notebook_id, members):
            for label in _labels(twin.copy):
                if len(alike := labelled[hash(label)]) < _PER_LABEL:
                    alike.append(twin.match.pk)
        return labelled


def _labels(copy: Copy) -> Iterator[Hashable]:
    stages = _stages(copy)
    yield from _equals(copy)
    if not copy.is_over:
        yield "stops at", stages[-1]
    yield from (("reaches", stage) for stage in stages)
    yield "any"


def _sought(copy: Copy) -> Iterator[Hashable]:
    """The labels of its equals, of those that it goes on from, and of those that go on from it."""
    stages = _stages(copy)
    yield from _equals(copy)
    yield "stops at", stages[-1]
    yield "reaches", stages[-1]
    yield from (("stops at", stage) for stage in reversed(stages[:-1]))
    yield "any"


def _equals(copy: Copy) -> Iterator[Hashable]:
    sheet = copy.sheet
    lines = _table(copy), sheet.first_announcer, copy.lines
    yield lines, sheet.rules, sheet.ended_early, copy.cards, tuple(r.note for r in sheet.remarks)
    yield lines


def _stages(copy: Copy) -> list[Hashable]:
    """The match before its first played deal, and after each."""
    start = _table(copy), copy.sheet.first_announcer
    played = tuple(line for line in copy.lines if line.tricks)
    return [(start, played[:count]) for count in range(len(played) + 1)]


def _table(copy: Copy) -> tuple[str, ...]:
    return tuple(map(rough_key, copy.sheet.players))
