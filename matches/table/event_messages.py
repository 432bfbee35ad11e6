"""A table's events as messages, in the reader's language."""

import re
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from matches.core.live.absence import GONE_AFTER, can_be_missed, is_gone
from matches.core.live.table_events import news_lasts
from matches.models import Match, Seat, TableEvent
from matches.wording.friends import CHANGES_OF_HANDS, REACTIONS, Happening, describe_happening

# Any later, nobody at a live table would know what it was a reaction to.
REACTION_LASTS = timedelta(seconds=15)
# The most that someone who comes back is told.
_MOST_MESSAGES = 12
_EVENT_ID = re.compile("([0-9]{1,9})-([0-2]*)")


class EventMessage(NamedTuple):
    seat: int
    name: str
    text: str
    is_reaction: bool
    is_own: bool


def last_event_id(match: Match, seats: Sequence[Seat]) -> str:
    """Names the events so far: their count, and the seats whose page is gone."""
    return f"{match.table_event_count}-{''.join(str(each.index) for each in _gone(match, seats))}"


def last_event_id_before_leaving(match: Match, seat: Seat) -> str | None:
    """Names the events before the seat's last page was closed, if there have been more since."""
    if seat.gone_at is None or not match.table_event_count:
        return None
    missed = match.table_events.filter(made_at__gt=seat.gone_at - GONE_AFTER).first()
    return f"{missed.number - 1}-" if missed else None


def messages_since(
    seen_id: str, match: Match, seats: Sequence[Seat], reader: int | None
) -> list[EventMessage]:
    """No event is stored when a seat becomes gone, so those messages are added here."""
    if not (known := _EVENT_ID.fullmatch(seen_id)):
        return []
    left = [
        TableEvent(kind=Happening.LEFT, seat=each.index, name=each.name)
        for each in _gone(match, seats)
        if str(each.index) not in known[2] and not each.away
    ]
    return _in_words([*_recent(match, after=int(known[1])), *left], reader)[-_MOST_MESSAGES:]


def recent_messages(match: Match, reader: int | None) -> list[EventMessage]:
    """For a page without scripts, which has no stream."""
    since = timezone.now() - REACTION_LASTS
    made = [each for each in _recent(match, after=0) if each.made_at > since]
    return _in_words(made[-2:], reader)


def changes_of_hands(match: Match) -> list[EventMessage]:
    return _in_words(match.table_events.filter(kind__in=CHANGES_OF_HANDS), None)


def _gone(match: Match, seats: Sequence[Seat]) -> list[Seat]:
    return [each for each in seats if is_gone(each)] if can_be_missed(match, seats) else []


def _recent(match: Match, *, after: int) -> Iterable[TableEvent]:
    if after >= match.table_event_count:
        return []
    now = timezone.now()
    events = match.table_events.filter(
        number__range=(after + 1, match.table_event_count), made_at__gt=now - news_lasts(match)
    )
    if match.is_correspondence:
        return events
    return events.exclude(kind__in=REACTIONS, made_at__lt=now - REACTION_LASTS)


def _in_words(table_events: Iterable[TableEvent], reader: int | None) -> list[EventMessage]:
    messages = []
    for each in table_events:
        is_own, phrase = each.seat == reader, REACTIONS.get(each.kind)
        text = phrase or describe_happening(Happening(each.kind), each.name, each.by, is_you=is_own)
        if text:
            messages.append(EventMessage(each.seat, each.name, str(text), bool(phrase), is_own))
    return messages
