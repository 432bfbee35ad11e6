"""Who sits in a seat: taking one, moving it to another device, and a bot standing in."""

from django.utils.translation import gettext as _

from matches.bots import Level
from matches.core.granting import check_still_valid, gives_more, grant
from matches.core.notebooks import player_named
from matches.core.writing import RefusedError, Ticket, writing
from matches.models import Access, Link, Match, Notebook, Role
from matches.rules.names import clean_names, same_name
from matches.table.state import Table, free_seats, time_until_away

from .opening import remember_own_name, start_if_full
from .playing import acting
from .saving import save_deal

STAND_IN_LEVEL = Level.CLUB


def take_seat(link: Link, match: Match, notebook: Notebook, name: str) -> None:
    with writing(match.pk) as write:
        check_still_valid(link)
        if not gives_more(Role.PLAY, match.accesses.filter(notebook=notebook).first()):
            write.quiet = True
            return
        free = free_seats(write.match)
        if not free:
            raise RefusedError(_("Someone has just taken the last seat."))
        seat = next((each for each in free if same_name(each.name, name)), free[0])
        others = match.seats.exclude(pk=seat.pk).exclude(name="")
        seat.name = clean_names([*(other.name for other in others), name])[-1]
        seat.player, seat.bot_level, seat.away = player_named(notebook, seat.name), "", False
        seat.save()
        remember_own_name(notebook, seat.name)
        grant(notebook, write.match, Role.PLAY, link, seat.index)
        start_if_full(write.match)


def vacate(match: Match, index: int) -> None:
    """Its holder has lost the seat: free it, or have a bot keep the match going. Inside a write."""
    match.links.filter(seat=index).delete()
    seat = match.seats.filter(index=index)
    if match.status == Match.Status.SEATING:
        seat.update(name="", player=None)
    elif not match.is_over:
        seat.update(bot_level=STAND_IN_LEVEL, away=True)
        match.bot_is_due = True


def offer_seat_move(access: Access) -> None:
    """Make the link that moves this seat. It works once, and replaces any earlier one."""
    with writing(access.match_id) as write:
        write.quiet = True
        write.match.links.filter(seat=access.seat).delete()
        write.match.links.create(role=Role.PLAY, seat=access.seat)


def move_seat(link: Link, match: Match, notebook: Notebook) -> None:
    """The device that held the seat goes on as a watcher."""
    with writing(match.pk) as write:
        mine = match.accesses.filter(notebook=notebook).first()
        if mine and mine.seat == link.seat:
            write.quiet = True
            return
        check_still_valid(link)
        if not gives_more(Role.PLAY, mine):
            raise RefusedError(_("You already have a seat at this table."))
        held = match.accesses.filter(seat=link.seat)
        carried = held.values("is_host", "link_id", "results_seen").first()
        held.update(role=Role.WATCH, seat=None, is_host=False)
        grant(notebook, write.match, Role.PLAY, None, link.seat)
        if carried:
            held.update(**carried)
        link.delete()


def hand_to_bot(match: Match, seat: int, ticket: Ticket) -> Table:
    """Have a bot stand in for the person who keeps the table waiting."""
    with acting(match, seat, ticket) as (write, table):
        absent = table.seat_on_turn
        if absent is None or absent.index == seat or absent.bot_level:
            raise RefusedError(_("The table is not waiting for another person."))
        if time_until_away(write.match):
            raise RefusedError(_("Give them a minute first."))
        absent.bot_level, absent.away = STAND_IN_LEVEL, True
        absent.save()
        return save_deal(table, table.deal)


def take_seat_back(match: Match, seat: int) -> None:
    """Takes no ticket: the bot keeps raising the version, and coming back is never stale."""
    with writing(match) as write:
        away = match.seats.filter(index=seat, away=True)
        # Only a thinking bot must be stopped; a new version would refuse a person's next card.
        write.quiet = not (away.exists() and write.match.bot_is_due)
        away.update(bot_level="", away=False)
