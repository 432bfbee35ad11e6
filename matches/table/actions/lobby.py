"""A table before its cards are dealt: opening it, choosing its game, and seating bots."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.utils.translation import gettext as _

from matches.bots import Level
from matches.core.access.links import check_still_host
from matches.core.live.notifications import notebook_topic, publish
from matches.core.live.presence import presence_topic, seats_in_view
from matches.core.people import adopt_name
from matches.core.storage.writing import RefusedError, WriteConditions, writing
from matches.models import Access, Match, Notebook, SeatRequest
from matches.rules import HouseRules
from matches.table.choices import choice_for_friends
from matches.table.state import open_requests

from .opening import bot_name, open_table, start_if_full
from .seating import rename_seat


def open_lobby(notebook: Notebook, match_id: UUID) -> UUID:
    """Returns a lobby that the notebook hosts and no friend sits in, which is made if need be.

    Call it under the notebook's lock, so that two taps cannot make two. A lobby by correspondence
    is left alone once it has an invitation, which may be waiting for an answer.
    """
    name = notebook.own_name
    waiting = notebook.accesses.filter(
        is_host=True, seat__isnull=False, match__status=Match.Status.SEATING, match__previous=None
    )
    if name:
        waiting = waiting.filter(match__pace=Match.Pace.LIVE)
    for own in waiting.order_by("match"):
        with writing(own.match_id) as write:
            match = write.match
            people = [seat for seat in match.load_seats() if seat.name and not seat.is_bot]
            write.bump_version = [seat.index for seat in people] == [own.seat]
            if write.bump_version:
                if name and name not in match.names:
                    rename_seat(match, people[0], name)
                return match.pk
    open_table(notebook, match_id, name, [None, None], *choice_for_friends(notebook))
    publish(notebook_topic(notebook.pk))
    return match_id


@contextmanager
def _changing_lobby(access: Access, conditions: WriteConditions) -> Iterator[Match]:
    """A friend who has sat down meanwhile is no reason to refuse, so any version will do."""
    with writing(access.match_id, conditions, any_version=True) as write:
        if write.match.status != Match.Status.SEATING:
            raise RefusedError(_("The cards have been dealt meanwhile, so nothing was changed."))
        yield write.match


def choose_game(host: Access, conditions: WriteConditions, rules: HouseRules) -> None:
    with _changing_lobby(host, conditions) as match:
        check_still_host(host)
        match.rules = rules


def choose_pace(host: Access, conditions: WriteConditions, pace: Match.Pace) -> None:
    with _changing_lobby(host, conditions) as match:
        check_still_host(host)
        if match.is_correspondence and pace == Match.Pace.LIVE:
            # A bot could have the cards of a friend who sat down for days a minute after the deal.
            here = {host.seat, *seats_in_view(match.pk)}
            for seat in match.load_seats():
                if seat.name and not seat.is_bot and seat.index not in here:
                    refusal = _("%(name)s took a seat to play over days, and is not here now.")
                    raise RefusedError(refusal % {"name": seat.name})
        match.pace = pace
        publish(presence_topic(match.pk))


def name_own_seat(access: Access, conditions: WriteConditions, name: str) -> None:
    """Call it under the notebook's lock."""
    with _changing_lobby(access, conditions) as match:
        own = match.accesses.get(notebook=access.notebook_id)
        assert own.seat is not None
        rename_seat(match, match.seats.get(index=own.seat), name)
        adopt_name(access.notebook_id, name)


def set_bot(access: Access, conditions: WriteConditions, index: int, level: Level | None) -> None:
    """Seat a bot or change its level. With `None` it leaves. A full table is dealt its cards."""
    with _changing_lobby(access, conditions) as match:
        seat = match.seats.get(index=index)
        if seat.name and not seat.is_bot:
            raise RefusedError(_("%(name)s has just taken that seat.") % {"name": seat.name})
        if level:
            seat.name, seat.bot_level = seat.name or bot_name(match.names), level
            open_requests(match).filter(seat=index).update(answer=SeatRequest.Answer.DROPPED)
        else:
            seat.name = seat.bot_level = ""
        seat.save()
        start_if_full(match)
