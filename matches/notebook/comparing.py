"""Whether two copies are of one match, and how they differ. Uploads and merges both ask here."""

from collections.abc import Callable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple, Self

from matches.rules import HouseRules, Line
from matches.rules.seats import SEATS, by_seat, seat_after

from .copies import Copy

# About one in a hundred matches of the same friends has a given deal, so fewer prove nothing.
DEALS_THAT_PROVE = 4
_DEALS_PER_CORRECTION = 5
# A date without a time is read as noon, so the rest of its day lies this close in any time zone.
_SAME_DAY = timedelta(hours=12)


class Likeness(StrEnum):
    """Their copy, seen from ours; the closest first."""

    SAME = "same"
    # It has our id, and only adds to ours. Nothing else is safe to take in our copy's place.
    LONGER = "longer"
    SHORTER = "shorter"
    DIFFERENT = "different"


class Outline(NamedTuple):
    """What a copy says, seen from its first announcer, whichever column a sheet begins with."""

    # The ids that a file may call it by, and whether it was born with one.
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
    # By subject, the hash of each entry's announcement, tricks, note and cards, where it has them.
    facts: dict[str, int]

    @classmethod
    def of(cls, copy: Copy, who: Callable[[str], str], *other_ids: str) -> Self:
        sheet = copy.sheet
        order = [seat_after(sheet.first_announcer, steps) for steps in SEATS]
        played, facts = [], {"ended": 1} if sheet.ended_early else {}
        for index, (announcement, by_column) in enumerate(copy.lines):
            tricks = by_column and by_seat(by_column[seat] for seat in order)
            said = announcement, tricks, sheet.remarks[index].note, "".join(copy.cards[index])
            facts |= {f"{index}.{part}": hash(each) for part, each in enumerate(said) if each}
            if tricks:
                played.append(Line(announcement, tricks))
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
    """A copy that merely lacks our notes or cards, as a CSV sheet does, is the same."""
    contradicts = any(ours.facts.get(key, fact) != fact for key, fact in theirs.facts.items())
    if contradicts or _is_redated(theirs, ours) or not _same_game(theirs, ours):
        return Likeness.DIFFERENT
    if theirs.facts.keys() <= ours.facts.keys():
        return Likeness.SHORTER if theirs.progress < ours.progress else Likeness.SAME
    continues_ours = _equal_ids(theirs, ours) and theirs.progress >= ours.progress
    return Likeness.LONGER if continues_ours else Likeness.DIFFERENT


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
