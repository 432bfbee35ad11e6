"""Signs of life, and a bot that stands in for someone who gives none.

Each is for a match that the running transaction has locked.
"""

from datetime import datetime

from django.utils.translation import gettext as _

from matches.bots import Level
from matches.core.live.absence import can_be_missed, is_absent, note_return, restart_minute
from matches.core.live.presence import presence_topic
from matches.core.live.table_events import add_table_event, bump_seating_version
from matches.core.storage.writing import RefusedError, Write, WriteConditions, writing
from matches.models import Match, Presence, Seat
from matches.table.cursor import after_last_move
from matches.table.state import Table, is_vacant
from matches.wording.friends import Happening

from .playing import check_not_waiting, writing_table
from .saving import save_deal

STAND_IN_LEVEL = Level.CLUB


def note_activity(table: Table, seat: int) -> None:
    """The player has tapped something, never mind what."""
    if can_be_missed(table.match, table.seats):
        with writing(table.match) as write:
            write.bump_version = False
            note_return(table.match, table.seats, seat)
            if table.deal.turn == seat:
                restart_minute(table.match)


def note_tapping_on(table: Table, seat: int) -> None:
    """The player has left a result. Update the page of whoever now keeps them waiting."""
    note_activity(table, seat)
    if can_be_missed(table.match, table.seats) and table.deal.turn != seat:
        with writing(table.match) as write:
            write.bump_version = False
            bump_seating_version(table.match)


def note_lack_of_scripts(table: Table, seat: int) -> None:
    if can_be_missed(table.match, table.seats) and not table.seats[seat].without_scripts:
        with writing(table.match) as write:
            write.bump_version = False
            table.match.seats.filter(index=seat).update(without_scripts=True)
            write.topics.append(presence_topic(table.match.pk))


def expect_page(match: Match, seat: Seat, by: datetime) -> None:
    """A seat whose page was never opened has no time from which it counts as gone. Give it one."""
    pages = Presence.objects.filter(access__match=match, access__seat=seat.index)
    is_here = seat.without_scripts or pages.exists()
    if seat.gone_at is None and not is_here and not is_vacant(match, seat):
        seat.gone_at = by
        seat.save(update_fields=["gone_at"])


def hand_to_bot(match: Match, seat: int, conditions: WriteConditions) -> Table:
    """Have a bot stand in for the person who keeps the table waiting."""
    with writing_table(match, conditions) as (_write, table):
        absent = table.seat_on_turn
        if absent is None or absent.index == seat or absent.bot_level:
            raise RefusedError(_("The table is not waiting for anyone else."))
        if not is_absent(match, absent):
            has_time = _("%(name)s has three days for each move.")
            refusal = has_time if match.is_correspondence else _("%(name)s is still here.")
            raise RefusedError(refusal % {"name": absent.name})
        _seat_stand_in(table, absent)
        return save_deal(table, table.deal)


def ask_for_bot(match: Match, seat: int, conditions: WriteConditions) -> Table:
    """Have a bot stand in for oneself, on turn or not."""
    with writing_table(match, conditions, any_version=True) as (write, table):
        check_among_friends(table)
        if all(each.bot_level for each in table.seats if each.index != seat):
            raise RefusedError(
                _("Bots play for all the others, so they would finish the match alone.")
            )
        if not table.seats[seat].away:
            _seat_stand_in(table, table.seats[seat])
            bump_seating_version(match)
        return play_on(write, table)


def check_among_friends(table: Table) -> None:
    if table.match.is_over:
        raise RefusedError(_("This match is over."))
    if sum(not seat.is_bot for seat in table.seats) == 1:
        raise RefusedError(_("The bots wait for you for as long as you like."))


def play_on(write: Write, table: Table) -> Table:
    """Make the moves that no longer need a person. If there are none, nobody's card is outdated."""
    after = save_deal(table, table.deal)
    write.bump_version = after.deal is not table.deal
    return after


def _seat_stand_in(table: Table, seat: Seat) -> None:
    left = after_last_move(table.position, table.deal.view(seat.index))
    seat.bot_level, seat.away, seat.away_from = STAND_IN_LEVEL, True, seat.away_from or str(left)
    seat.save()
    add_table_event(table.match, Happening.STAND_IN, seat)


def take_seat_back(match: Match, seat: int) -> None:
    """The version is not checked: the bot keeps raising it, and coming back is never stale."""
    with writing(match) as write:
        own = match.load_seats()[seat]
        # Only a thinking bot must be stopped; a new version would refuse a person's next card.
        write.bump_version = own.away and match.bot_is_due
        if own.away:
            check_not_waiting(match, seat)
            own.bot_level, own.away, own.gone_at = "", False, None
            own.save()
            add_table_event(match, Happening.BACK_FROM_BOT, own)
            bump_seating_version(match)
