"""Pairing the matches that come, from a file or another notebook, with those that were there."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar
from uuid import UUID

from matches.core.people import People
from matches.rules.names import rough_key

from .comparing import (
    Likeness,
    Outline,
    compare,
    differing_deals,
    same_match,
    share_an_origin,
)
from .copies import load_twins, own_origin

Key = TypeVar("Key")

MOST_PER_LABEL = 32
# Of so many pairs of deals, the corrections that `same_match` allows leave one as it was.
_LABELLED_PAIRS = 4


class Stored(NamedTuple):
    """A match as it stood when it was compared."""

    pk: UUID
    version: int


class Pairing(NamedTuple):
    twin: Stored
    likeness: Likeness
    differing_deals: list[int]
    # No closer copy has come for the same twin.
    is_closest: bool


def name_keys(notebook_id: int | None) -> Callable[[str], str]:
    """Equal for the spellings of one person."""
    people = People(notebook_id)
    return cache(lambda name: rough_key(people.name_of(name)))


def load_outlines(notebook_id: int | None, match_ids: Sequence[UUID]) -> dict[Stored, Outline]:
    who = name_keys(notebook_id)
    return {
        Stored(match.pk, match.version): Outline.of(copy, who, own_origin(match.pk))
        for match, copy in load_twins(notebook_id, match_ids)
    }


def pair_up(theirs: Mapping[Key, Outline], ours: Mapping[Stored, Outline]) -> dict[Key, Pairing]:
    """The closest pairs first. One that only resembles a twin that is taken is another match."""
    pairings: dict[Key, Pairing] = {}
    seconds: dict[Key, Pairing] = {}
    taken = set()
    for key, twin in sorted(_alike(theirs, ours), key=lambda p: _gap(theirs[p[0]], ours[p[1]])):
        their, our = theirs[key], ours[twin]
        if key in pairings:
            continue
        found = Pairing(twin, compare(their, our), differing_deals(their, our), twin not in taken)
        if found.is_closest:
            pairings[key] = found
            taken.add(twin)
        elif share_an_origin(their, our) or (found.likeness is Likeness.SAME and not their.has_id):
            seconds.setdefault(key, found)
    return seconds | pairings


def _alike(
    theirs: Mapping[Key, Outline], ours: Mapping[Stored, Outline]
) -> Iterator[tuple[Key, Stored]]:
    """Only those that share a label are compared."""
    shelves: defaultdict[Hashable, list[Stored]] = defaultdict(list)
    for twin, our in ours.items():
        for label in _labels(our, [our.has_id]):
            shelves[label].append(twin)
    for key, their in theirs.items():
        labels = _labels(their, [False] if their.has_id else [False, True])
        near = (twin for label in labels for twin in shelves.get(label, [])[-MOST_PER_LABEL:])
        yield from ((key, twin) for twin in dict.fromkeys(near) if same_match(their, ours[twin]))


def _labels(outline: Outline, with_ids: Iterable[bool]) -> list[Hashable]:
    played = outline.played
    pairs = list(zip(played[::2], played[1::2], strict=False))
    marks = played, *enumerate(pairs[:_LABELLED_PAIRS])
    origins = filter(None, [*outline.ids, outline.fingerprint])
    return [*origins, *((outline.table, i, mark) for i in with_ids for mark in marks)]


def _gap(theirs: Outline, ours: Outline) -> tuple[int, ...]:
    likeness = list(Likeness).index(compare(theirs, ours))
    equal_deals = min(len(theirs.played), len(ours.played)) - len(differing_deals(theirs, ours))
    by_chance = not share_an_origin(theirs, ours)
    return likeness > 0, by_chance, -equal_deals, likeness, theirs.date != ours.date
