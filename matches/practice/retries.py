"""Playing a finished deal on from one of its decisions, at a table that no notebook lists."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.bots import Level
from matches.core.background.cleanup import PeriodicCleanup
from matches.core.live.notifications import match_topic
from matches.core.storage.creating import SeatPlan, create_match
from matches.core.storage.deals import StoredEntry, delete_deals, store_entries
from matches.core.storage.writing import RefusedError, writing
from matches.models import Access, Match, Retry
from matches.records import Remark
from matches.review.deals import FinishedDeal
from matches.review.screens.moments import moments_of
from matches.rules.cards import format_cards
from matches.rules.replay import Played

KEPT_FOR = timedelta(days=7)
# The bot that takes the seats which other people held.
STAND_IN = Level.EXPERT


def start_retry(access: Access, entries: Sequence[FinishedDeal], at: int | None, key: UUID) -> int:
    """Open a table just before the replay's moment `at`. Returns the seat that moved there."""
    source, row = access.match, entries[-1].row
    moments = moments_of(entries, source.names, None)
    if at is None or at not in range(len(moments) - 1):
        raise RefusedError(_("There is no move to try again at that moment."))
    # The moment of dealing has no move, so take the next.
    moment = moments[at] if moments[at].moves else moments[at + 1]
    (position, index), seat = moment.moves[0], moment.seat
    assert seat is not None
    assert row.tricks
    assert row.scores

    seats = source.load_seats()
    taken_over = seat if seats[seat].is_bot else None
    *passes, cut = (
        _as_played(each, taken_over) for each in entries if each.stored.position <= position
    )
    earlier = [
        *map(StoredEntry, entries[0].before.lines),
        *passes,
        cut._replace(entry=Played(moment.deal.dealt, moment.deal.moves[:index])),
    ]
    plans = [
        SeatPlan(each.name, "" if each.index == seat else each.bot_level or STAND_IN)
        for each in seats
    ]
    with transaction.atomic():
        match = create_match(
            access.notebook,
            key,
            Match.Kind.TABLE,
            plans,
            source.rules,
            first_announcer=source.first_announcer,
            host_seat=seat,
            purpose=Match.Purpose.RETRY,
        )
        with writing(match):
            store_entries(match, earlier)
        match.accesses.update(results_seen=match.deals_played)
        Retry.objects.create(
            match=match,
            source=source,
            number=row.number,
            moment=at,
            hand=format_cards(entries[-1].as_dealt.hands[seat]),
            announcement=row.announcement,
            tricks=row.tricks[seat],
            score=row.scores[seat],
        )
    return seat


def _as_played(entry: FinishedDeal, bots_seat: int | None) -> StoredEntry:
    """Whoever takes over a bot's seat has not made its earlier moves."""
    deal, stand_in = entry.as_dealt, {*entry.stored.remark.stand_in}
    for index, move in enumerate(entry.finished.moves):
        if deal.turn == bots_seat:
            stand_in.add(index)
        deal = deal.apply(move)
    return StoredEntry(entry.stored.played, Remark(stand_in=tuple(sorted(stand_in))))


def _expired_retries() -> QuerySet[Match]:
    return Match.objects.filter(retry__isnull=False, changed_at__lt=timezone.now() - KEPT_FOR)


def _clear(match_id: UUID) -> None:
    with suppress(RefusedError), writing(match_id) as write:
        write.bump_version = False
        if _expired_retries().filter(pk=match_id).exists():
            delete_deals(write.match)
            write.match.delete()
            write.topics.append(match_topic(match_id))


clear_old_retries = PeriodicCleanup(_expired_retries, _clear)
