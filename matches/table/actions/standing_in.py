"""Signs of life, and a bot that stands in for someone who gives none.

Each is for a match that the running transaction has locked.
"""

from django.utils.translation import gettext as _

from matches.bots import Level
from matches.core.live.absence import can_be_missed, is_gone, is_idle, note_return, restart_minute
from matches.core.live.presence import presence_topic
from matches.core.live.table_events import add_table_event, bump_seating_version
from matches.core.storage.writing import RefusedError, WriteConditions, writing
from matches.models import Match
from matches.table.state import Table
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


def hand_to_bot(match: Match, seat: int, conditions: WriteConditions) -> Table:
    """Have a bot stand in for the person who keeps the table waiting."""
    with writing_table(match, conditions) as (_write, table):
        absent = table.seat_on_turn
        if absent is None or absent.index == seat or absent.bot_level:
            raise RefusedError(_("The table is not waiting for anyone else."))
        if not (is_idle(match) or is_gone(absent)):
            raise RefusedError(_("%(name)s is still here.") % {"name": absent.name})
        absent.bot_level, absent.away = STAND_IN_LEVEL, True
        absent.save()
        add_table_event(match, Happening.STAND_IN, absent)
        return save_deal(table, table.deal)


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
