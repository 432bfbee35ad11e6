"""A person's moves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import DatabaseError, transaction
from django.utils.translation import gettext as _

from matches.core.live.notifications import notebook_topic, publish
from matches.core.live.streams import answered_topic
from matches.core.storage.writing import RefusedError, StaleError, Write, WriteConditions, writing
from matches.models import Access, Match
from matches.rules import Announce, Announcement, Move, Phase, Play, Swap
from matches.rules.claim import claim_moves
from matches.table.cursor import Cursor, count_moves
from matches.table.state import Table, load_deal, load_table

from .saving import rewind, save_deal

# Far more than anyone needs, and few enough that the match's record stays within its limits.
MAX_SWAPS = 200
MAX_PASSES = 400


@contextmanager
def writing_table(
    match: Match, conditions: WriteConditions, *, any_version: bool = False
) -> Iterator[tuple[Write, Table]]:
    """A write to a running table that the transaction has locked."""
    with writing(match, conditions, any_version=any_version) as write:
        if write.match.status == Match.Status.SEATING:
            raise RefusedError(_("The match starts when every seat is taken."))
        if write.match.status == Match.Status.ENDED_EARLY:
            raise StaleError(_("This match is over."))
        yield write, load_table(write.match)


@contextmanager
def acting(
    match: Match, seat: int, conditions: WriteConditions, *, any_version: bool = False
) -> Iterator[tuple[Write, Table]]:
    """The same, by the person in `seat`, who must be playing its cards."""
    with writing_table(match, conditions, any_version=any_version) as (write, table):
        if table.seats[seat].bot_level:
            check_not_waiting(match, seat)
            raise RefusedError(_("A bot is playing for you. Take your seat back first."))
        if table.seats[seat].away_from:
            table.seats[seat].away_from = ""
            table.seats[seat].save(update_fields=["away_from"])
        yield write, table


def check_not_waiting(match: Match, seat: int) -> None:
    """A player who joins at the next deal cannot take this one's cards from the bot."""
    if match.accesses.filter(seat=seat, plays_from__gte=match.deals.count()).exists():
        raise RefusedError(_("You play from the next deal."))


def make_move(
    match: Match,
    seat: int,
    conditions: WriteConditions,
    moves: Sequence[Move],
    swaps_seen: int,
    *,
    tab: str = "",
) -> Table:
    """One move, or the cards of a burial.

    Swaps leave the version alone, so `swaps_seen` is what tells a stale page at the kupon.
    """
    with acting(match, seat, conditions) as (write, table):
        deal, first = table.deal, moves[0]
        if deal.phase is Phase.KUPON and len(deal.view(seat).swaps) != swaps_seen:
            raise StaleError
        if isinstance(first, Swap) and swaps_seen >= MAX_SWAPS:
            raise RefusedError(_("That is enough swapping. Press START."))
        passes = table.position - table.match.deals_played
        if first == Announce(Announcement.PAS) and passes >= MAX_PASSES:
            raise RefusedError(_("That is enough passing for one match."))
        for move in moves:
            deal = deal.apply(move, by=seat)
        write.bump_version = len(deal.events) != len(table.deal.events)
        # After any other move the stream may have to follow the page to a new entry.
        if tab and isinstance(first, Play):
            write.topics.append(answered_topic(tab))
        return save_deal(table, deal)


def claim_the_rest(match: Match, seat: int, conditions: WriteConditions) -> Table:
    with acting(match, seat, conditions) as (write, table):
        moves = claim_moves(table.deal, seat)
        write.match.last_claim = str(Cursor(table.position, len(table.deal.events)))
        return save_deal(table, table.deal.apply_all(moves))


def take_back(
    match: Match, seat: int, conditions: WriteConditions, moves_seen: int | None
) -> Table:
    """Undo the seat's last move of this deal, and the bots' moves since, however many by now."""
    with acting(match, seat, conditions, any_version=moves_seen is not None) as (write, table):
        view = table.deal.view(seat)
        if write.match.is_daily:
            raise RefusedError(_("In the daily match no move can be taken back."))
        if not table.is_alone_with_bots(seat):
            raise RefusedError(_("A move can be taken back only against bots."))
        if not view.has_move_to_take_back:
            raise RefusedError(_("You have no move to take back in this deal."))
        if moves_seen not in (None, count_moves(table.position, view)):
            raise StaleError
        write.match.taken_back = True
        # With no move in these cards, it is the pas before them.
        position = table.position if view.moves_made else table.position - 1
        return rewind(table, position, load_deal(table, position).before_last_move(seat))


def see_result(access: Access, number: int) -> None:
    """Tap on from a deal's result. Only this notebook moves on, so the match is not written."""
    if access.results_seen < number <= access.match.deals_played:
        access.results_seen = number
        with transaction.atomic():
            Access.objects.filter(pk=access.pk, results_seen__lt=number).update(results_seen=number)
            publish(notebook_topic(access.notebook_id))


def archive_if_seen(access: Access) -> None:
    """Home leads to a match by correspondence until its player has been shown the end."""
    match = access.match
    is_seen = match.is_over and access.results_seen >= match.deals_played
    if is_seen and match.is_correspondence and access.seat is not None and not access.is_archived:
        # A full disk is no reason to stop showing the match.
        with suppress(DatabaseError, RefusedError), writing(match.pk) as write:
            write.bump_version = False
            Access.objects.filter(pk=access.pk).update(is_archived=write.match.is_over)
            write.topics.append(notebook_topic(access.notebook_id))
