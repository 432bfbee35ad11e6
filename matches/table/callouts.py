"""Reading what has been called out at a table, in the reader's language."""

import re
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from matches.core.live.absence import can_be_missed, is_gone
from matches.core.live.table_events import NEWS_FOR
from matches.models import Callout, Match, Seat
from matches.wording.friends import CHANGES_OF_HANDS, REACTIONS, Happening, describe_happening

# Any later, nobody would know what it was a reaction to.
REACTION_LASTS = timedelta(seconds=15)
_MARK = re.compile("([0-9]{1,9})-([0-2]*)")


class Told(NamedTuple):
    seat: int
    name: str
    text: str
    is_reaction: bool
    is_own: bool


def mark_of(match: Match, seats: Sequence[Seat]) -> str:
    """What a page that is up to date has been told: how many callouts, and whose page is gone."""
    return f"{match.callouts_made}-{''.join(str(each.index) for each in _gone(match, seats))}"


def told_since(mark: str, match: Match, seats: Sequence[Seat], reader: int | None) -> list[Told]:
    """Nothing is written when a page's time runs out, so word of that is added here."""
    if not (known := _MARK.fullmatch(mark)):
        return []
    left = [
        Callout(kind=Happening.LEFT, seat=each.index, name=each.name)
        for each in _gone(match, seats)
        if str(each.index) not in known[2] and not each.away
    ]
    return _in_words([*_recent(match, after=int(known[1])), *left], reader)


def told_lately(match: Match, reader: int | None) -> list[Told]:
    """For a page without scripts, which has no stream."""
    since = timezone.now() - REACTION_LASTS
    made = [each for each in _recent(match, after=0) if each.made_at > since]
    return _in_words(made[-2:], reader)


def changes_of_hands(match: Match) -> list[Told]:
    return _in_words(match.callouts.filter(kind__in=CHANGES_OF_HANDS), None)


def _gone(match: Match, seats: Sequence[Seat]) -> list[Seat]:
    return [each for each in seats if is_gone(each)] if can_be_missed(match, seats) else []


def _recent(match: Match, *, after: int) -> Iterable[Callout]:
    if after >= match.callouts_made:
        return []
    now = timezone.now()
    return match.callouts.filter(
        number__range=(after + 1, match.callouts_made), made_at__gt=now - NEWS_FOR
    ).exclude(kind__in=REACTIONS, made_at__lt=now - REACTION_LASTS)


def _in_words(callouts: Iterable[Callout], reader: int | None) -> list[Told]:
    told = []
    for each in callouts:
        is_own, phrase = each.seat == reader, REACTIONS.get(each.kind)
        text = phrase or describe_happening(Happening(each.kind), each.name, each.by, is_you=is_own)
        if text:
            told.append(Told(each.seat, each.name, str(text), bool(phrase), is_own))
    return told
