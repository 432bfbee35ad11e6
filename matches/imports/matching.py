"""Whether two copies are the same match, how they differ, and what may be done about it.

Uploads, merges of notebooks and groups all go by `same_match`.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cache
from typing import NamedTuple, Self, TypeVar
from uuid import UUID

from matches.core.people import People
from matches.rules import HouseRules, Line
from matches.rules.names import rough_key
from matches.rules.seats import SEATS, by_seat, seat_after

from .copies import MatchCopy, load_copies, own_origin

Key = TypeVar("Key")

# About one in a hundred matches of the same friends has a given deal, so fewer prove nothing.
DEALS_THAT_PROVE = 4
_DEALS_PER_CORRECTION = 5
# A date without a time is read as noon, so the rest of its day lies this close in any time zone.
_SAME_DAY = timedelta(hours=12)


class Likeness(StrEnum):
    """How their copy compares with ours, the closest first."""

    SAME = "same"
    # It has our id, and only adds to ours. Nothing else is safe to take in our copy's place.
    LONGER = "longer"
    SHORTER = "shorter"
    DIFFERENT = "different"


class Outline(NamedTuple):
    """The comparable facts of a copy. Seats count from its first announcer, not by column."""

    # The ids that a file may call it by. Without `has_id`, it came from a file that gave none.
    ids: frozenset[str]
    has_id: bool
    # Of the file without an id that it came from. Otherwise blank.
    fingerprint: str
    is_file_dated: bool
    table: tuple[str, ...]
    rules: HouseRules | None
    date: datetime | None
    is_over: bool
    played: tuple[Line, ...]
    progress: tuple[int, int]
    # By subject, the hash of each entry's announcement, tricks, note, cards and rulings.
    facts: dict[str, int]
    # The subjects of the rulings on its running deal.
    open_rulings: frozenset[str]

    @classmethod
    def of(cls, copy: MatchCopy, who: Callable[[str], str], *other_ids: str) -> Self:
        sheet = copy.sheet
        order = [seat_after(sheet.first_announcer, steps) for steps in SEATS]
        played, facts = [], {"ended": 1} if sheet.ended_early else {}
        open_rulings: frozenset[str] = frozenset()
        for index, (announcement, by_column) in enumerate(copy.lines):
            tricks = by_column and by_seat(by_column[seat] for seat in order)
            said = announcement, tricks, sheet.remarks[index].note, "".join(copy.cards[index])
            facts |= {f"{index}.{part}": hash(each) for part, each in enumerate(said) if each}
            rulings = {
                f"{index}.ruling.{place}": hash(ruling.reordered(order).identity)
                for place, ruling in enumerate(sheet.rulings[index])
            }
            facts |= rulings
            if tricks:
                played.append(Line(announcement, tricks))
            else:
                open_rulings = frozenset(rulings)
        return cls(
            ids=frozenset([copy.origin, *other_ids] if copy.has_id else other_ids),
            has_id=copy.has_id,
            fingerprint="" if copy.has_id else copy.origin,
            is_file_dated=copy.is_file_dated,
            table=tuple(who(sheet.players[seat]) for seat in order),
            rules=sheet.rules if copy.states_rules else None,
            date=copy.date,
            is_over=copy.is_over,
            played=tuple(played),
            progress=(len(copy.lines), len(played)),
            facts=facts,
            open_rulings=open_rulings,
        )


def same_match(one: Outline, other: Outline) -> bool:
    """Ids decide where both have one. Otherwise the dates must not differ, and the deals decide."""
    if _equal_ids(one, other):
        return True
    if one.has_id and other.has_id:
        return False
    if different_days(one.date, other.date):
        # Both files gave the same date, which somebody has corrected since.
        return _same_file(one, other) and one.is_file_dated
    if _same_file(one, other):
        return True
    if not _same_game(one, other):
        return False
    if (one.played, one.progress) == (other.played, other.progress):
        return True
    shorter, longer = sorted((one, other), key=lambda each: len(each.played))
    deals, corrected = len(shorter.played), len(differing_deals(one, other))
    if shorter.is_over and deals < len(longer.played):
        return False
    return deals - corrected >= DEALS_THAT_PROVE and corrected <= deals // _DEALS_PER_CORRECTION


def share_an_origin(one: Outline, other: Outline) -> bool:
    return _equal_ids(one, other) or _same_file(one, other)


def compare(theirs: Outline, ours: Outline) -> Likeness:
    """A copy that merely lacks our notes, cards or rulings, as a CSV sheet does, is the same."""
    contradicts = any(ours.facts.get(key, fact) != fact for key, fact in theirs.facts.items())
    if contradicts or _is_redated(theirs, ours) or not _same_game(theirs, ours):
        return Likeness.DIFFERENT
    if theirs.facts.keys() <= ours.facts.keys():
        return Likeness.SHORTER if theirs.progress < ours.progress else Likeness.SAME
    continues_ours = _equal_ids(theirs, ours) and theirs.progress >= ours.progress
    drops_a_ruling = not ours.open_rulings <= theirs.facts.keys()
    return Likeness.LONGER if continues_ours and not drops_a_ruling else Likeness.DIFFERENT


def adds_nothing(theirs: Outline, ours: Outline) -> bool:
    """Whether theirs can be dropped without asking. Two short matches may be equal by chance."""
    is_certain = share_an_origin(theirs, ours) or len(theirs.played) >= DEALS_THAT_PROVE
    return is_certain and compare(theirs, ours) in (Likeness.SAME, Likeness.SHORTER)


def differing_deals(one: Outline, other: Outline) -> list[int]:
    """By number, among those that both have."""
    both = enumerate(zip(one.played, other.played, strict=False), 1)
    return [number for number, (first, second) in both if first != second]


def different_days(one: datetime | None, other: datetime | None) -> bool:
    """False unless both dates are known."""
    return bool(one and other and abs(one - other) > _SAME_DAY)


def _equal_ids(one: Outline, other: Outline) -> bool:
    return not one.ids.isdisjoint(other.ids)


def _same_file(one: Outline, other: Outline) -> bool:
    return bool(one.fingerprint) and one.fingerprint == other.fingerprint


def _is_redated(one: Outline, other: Outline) -> bool:
    """A date with microseconds is a clock's. One without them may be a correction."""
    if not (one.has_id and other.has_id and one.date and other.date):
        return False
    return one.date != other.date and not (one.date.microsecond and other.date.microsecond)


def _same_game(one: Outline, other: Outline) -> bool:
    rules_clash = one.rules and other.rules and one.rules != other.rules
    return one.table == other.table and not rules_clash


# Finding the pairs among many

# Keeps the pairing linear, even if thousands of copies are alike.
MOST_PER_BUCKET = 32
# The corrections that `same_match` allows leave at least one of this many pairs of deals equal.
_KEYED_PAIRS = 4


class MatchVersion(NamedTuple):
    """A match as it stood when it was compared."""

    pk: UUID
    version: int


class Pairing(NamedTuple):
    existing: MatchVersion
    likeness: Likeness
    differing_deals: list[int]
    # No other incoming copy is closer to the existing match.
    is_closest: bool


def name_keys(notebook_id: int | None) -> Callable[[str], str]:
    """A function that gives the same key for all spellings of one player."""
    people = People(notebook_id)
    return cache(lambda name: rough_key(people.name_of(name)))


def load_outlines(
    notebook_id: int | None, match_ids: Sequence[UUID]
) -> dict[MatchVersion, Outline]:
    who = name_keys(notebook_id)
    return {
        MatchVersion(match.pk, match.version): Outline.of(copy, who, own_origin(match.pk))
        for match, copy in load_copies(notebook_id, match_ids)
    }


def pair_up(
    theirs: Mapping[Key, Outline], ours: Mapping[MatchVersion, Outline]
) -> dict[Key, Pairing]:
    """Find our copy of each of their matches, the closest pairs first.

    Once a match of ours is paired, another copy that merely resembles it counts as a new match.
    """
    pairings: dict[Key, Pairing] = {}
    repeats: dict[Key, Pairing] = {}
    taken = set()
    for key, existing in sorted(
        _candidates(theirs, ours), key=lambda p: _distance(theirs[p[0]], ours[p[1]])
    ):
        their, our = theirs[key], ours[existing]
        if key in pairings:
            continue
        found = Pairing(
            existing, compare(their, our), differing_deals(their, our), existing not in taken
        )
        if found.is_closest:
            pairings[key] = found
            taken.add(existing)
        elif share_an_origin(their, our) or (found.likeness is Likeness.SAME and not their.has_id):
            repeats.setdefault(key, found)
    return repeats | pairings


def _candidates(
    theirs: Mapping[Key, Outline], ours: Mapping[MatchVersion, Outline]
) -> Iterator[tuple[Key, MatchVersion]]:
    """Yields the pairs that are the same match. Only copies in a common bucket are compared."""
    buckets: defaultdict[Hashable, list[MatchVersion]] = defaultdict(list)
    for existing, our in ours.items():
        for bucket_key in _bucket_keys(our, [our.has_id]):
            buckets[bucket_key].append(existing)
    for key, their in theirs.items():
        bucket_keys = _bucket_keys(their, [False] if their.has_id else [False, True])
        near = (each for k in bucket_keys for each in buckets.get(k, [])[-MOST_PER_BUCKET:])
        yield from ((key, each) for each in dict.fromkeys(near) if same_match(their, ours[each]))


def _bucket_keys(outline: Outline, with_ids: Iterable[bool]) -> list[Hashable]:
    """Two copies of one match share at least one of these: an origin, or some deals."""
    played = outline.played
    pairs = list(zip(played[::2], played[1::2], strict=False))
    marks = played, *enumerate(pairs[:_KEYED_PAIRS])
    origins = filter(None, [*outline.ids, outline.fingerprint])
    return [*origins, *((outline.table, i, mark) for i in with_ids for mark in marks)]


def _distance(theirs: Outline, ours: Outline) -> tuple[int, ...]:
    likeness = list(Likeness).index(compare(theirs, ours))
    equal_deals = min(len(theirs.played), len(ours.played)) - len(differing_deals(theirs, ours))
    by_chance = not share_an_origin(theirs, ours)
    return likeness > 0, by_chance, -equal_deals, likeness, theirs.date != ours.date


# What the preview offers


class Category(StrEnum):
    """A heading of the preview, in its order."""

    LONGER = "longer"
    DIFFERENT = "different"
    SHORTER = "shorter"
    # It differs from a match that it may not replace: a table, or a sheet that is only watched.
    PROTECTED = "protected"
    NEW = "new"
    SAME = "same"

    @staticmethod
    def of(likeness: Likeness, *, may_replace: bool) -> "Category":
        return (
            Category(likeness) if may_replace or likeness is Likeness.SAME else Category.PROTECTED
        )


class Choice(StrEnum):
    KEEP = "keep"
    REPLACE = "replace"
    ADD = "add"


# What may be done with each category; the first is what is suggested.
CHOICES = {
    Category.LONGER: (Choice.REPLACE, Choice.KEEP, Choice.ADD),
    Category.DIFFERENT: (Choice.KEEP, Choice.REPLACE, Choice.ADD),
    Category.SHORTER: (Choice.KEEP, Choice.REPLACE, Choice.ADD),
    Category.PROTECTED: (Choice.KEEP, Choice.ADD),
    Category.NEW: (Choice.ADD,),
    Category.SAME: (Choice.KEEP, Choice.ADD),
}
