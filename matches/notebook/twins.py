"""Which of a notebook's matches is the one in the file."""

from collections.abc import Sequence
from typing import NamedTuple

from matches.models import Match
from matches.rules import Line

from .comparing import Likeness, compare, could_be_one_match
from .copies import Copy, load_twins
from .shelf import Shelf


class Closest(NamedTuple):
    match: Match
    likeness: Likeness


def closest_twins(shelf: Shelf, copies: Sequence[Copy]) -> list[Closest | None]:
    near = list(map(shelf.near, copies))
    wanted = list({pk for ids in near for pk in ids})
    twins = {twin.match.pk: twin for twin in load_twins(shelf.notebook_id, wanted)}
    found = []
    for copy, ids in zip(copies, near, strict=True):
        compared = [
            Closest(twin.match, compare(copy, twin.copy))
            for twin in map(twins.get, ids)
            if twin and (shelf.count(copy.origin) or _look_like_one(copy, twin.copy))
        ]
        found.append(min(compared, key=lambda c: list(Likeness).index(c.likeness), default=None))
    return found


def _look_like_one(theirs: Copy, ours: Copy) -> bool:
    return _first_played(theirs) == _first_played(ours) and could_be_one_match(theirs, ours)


def _first_played(copy: Copy) -> Line | None:
    return next((line for line in copy.lines if line.tricks), None)
