"""What an upload would do to a notebook, match by match."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from matches.models import Match, Notebook, Role
from matches.notebook.actions.roster import rough_key

from .comparing import Likeness, compare, could_be_one_match
from .copies import Copy, is_id, load_copies, own_origin, started_matches


class Group(StrEnum):
    """In the order of the preview."""

    LONGER = "longer"
    DIFFERENT = "different"
    SHORTER = "shorter"
    # Unlike the notebook's copy, which a file may not change: it is a table, or only watched.
    PROTECTED = "protected"
    NEW = "new"
    SAME = "same"


class Choice(StrEnum):
    KEEP = "keep"
    REPLACE = "replace"
    ADD = "add"


# What may be done with each group; the first is what is suggested.
CHOICES = {
    Group.LONGER: (Choice.REPLACE, Choice.KEEP, Choice.ADD),
    Group.DIFFERENT: (Choice.KEEP, Choice.REPLACE, Choice.ADD),
    Group.SHORTER: (Choice.KEEP, Choice.REPLACE, Choice.ADD),
    Group.PROTECTED: (Choice.KEEP, Choice.ADD),
    Group.NEW: (Choice.ADD,),
    Group.SAME: (Choice.KEEP,),
}


@dataclass(frozen=True)
class Twin:
    """A match in the notebook that may be the one in the file."""

    match: Match
    copy: Copy


@dataclass(frozen=True)
class PlannedMatch:
    copy: Copy
    group: Group
    twin: Twin | None = None


def make_plan(notebook: Notebook, copies: Sequence[Copy]) -> list[PlannedMatch]:
    """A match that the file holds twice is planned once."""
    copies = list(dict.fromkeys(copies))
    shelf = _Shelf(notebook, copies)
    found = [shelf.closest_to(copy) for copy in copies]

    kept = notebook.accesses.filter(role=Role.KEEP, match__kind=Match.Kind.SHEET)
    replaceable: set[UUID] = set(kept.values_list("match_id", flat=True))
    replaceable -= {each[1].match.pk for each in found if each and each[0] is Likeness.SAME}
    plan = []
    for copy, closest in zip(copies, found, strict=True):
        if closest is None:
            plan.append(PlannedMatch(copy, Group.NEW))
            continue
        likeness, twin = closest
        settled = likeness is Likeness.SAME or twin.match.pk in replaceable
        plan.append(PlannedMatch(copy, Group(likeness) if settled else Group.PROTECTED, twin))
        replaceable.discard(twin.match.pk)
    return plan


def plan_digest(plan: Sequence[PlannedMatch]) -> str:
    """Changes when the preview would, or a match that it offers to replace."""
    parts = [
        (planned.group.value, planned.twin.match.pk, planned.twin.match.version)
        if planned.twin and Choice.REPLACE in CHOICES[planned.group]
        else planned.group.value
        for planned in plan
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


class _Shelf:
    """The notebook's matches that could be in the file, by origin and by how they begin."""

    def __init__(self, notebook: Notebook, copies: Sequence[Copy]) -> None:
        origins = {copy.origin for copy in copies}
        tables = {_table(copy.sheet.players) for copy in copies}
        tables_without_id = {_table(copy.sheet.players) for copy in copies if not copy.has_id}

        def is_candidate(match: Match) -> bool:
            if origins & {match.origin, own_origin(match.pk)}:
                return True
            has_id = not match.origin or is_id(match.origin)
            return _table(match.names) in (tables_without_id if has_id else tables)

        matches = list(filter(is_candidate, started_matches(notebook)))
        self._by_origin: defaultdict[str, list[Twin]] = defaultdict(list)
        self._by_opening: defaultdict[Hashable, list[Twin]] = defaultdict(list)
        for twin in map(Twin, matches, load_copies(matches)):
            for origin in {twin.copy.origin, own_origin(twin.match.pk)}:
                self._by_origin[origin].append(twin)
            self._by_opening[_opening(twin.copy)].append(twin)

    def closest_to(self, copy: Copy) -> tuple[Likeness, Twin] | None:
        twins = self._by_origin[copy.origin] or [
            twin
            for twin in self._by_opening[_opening(copy)]
            if not (copy.has_id and twin.copy.has_id) and could_be_one_match(copy, twin.copy)
        ]
        compared = [(compare(copy, twin.copy), twin) for twin in twins]
        return min(compared, key=lambda pair: list(Likeness).index(pair[0]), default=None)


def _table(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(rough_key, names))


def _opening(copy: Copy) -> Hashable:
    """The players and their first played deal."""
    return _table(copy.sheet.players), next((line for line in copy.lines if line.tricks), None)
