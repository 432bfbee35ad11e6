"""Asking for a seat from another browser, and a player's answer."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.access.links import check_still_valid, gives_more
from matches.core.live.absence import GONE_AFTER, is_gone
from matches.core.live.table_events import add_table_event, bump_seating_version
from matches.core.storage.creating import system_random
from matches.core.storage.writing import RefusedError, writing
from matches.models import Device, Link, Match, Role, Seat, SeatRequest
from matches.rules.names import clean_names
from matches.table.state import free_seats, open_requests, others_can_allow
from matches.wording.friends import Happening

from .seating import admit, hand_over, seat_newcomer
from .standing_in import expect_page

Answer = SeatRequest.Answer

REQUEST_LASTS = timedelta(minutes=10)
# Long enough for the seat's turn to come, and to become overdue.
CORRESPONDENCE_REQUEST_LASTS = timedelta(days=14)
# For one table: those that are open, and those that were answered within `REQUEST_LASTS`.
MOST_REQUESTS = 8
_CODES = range(10, 100)


def ask_for_seat(
    link: Link, match: Match, device: Device, index: int | None, new_name: str = ""
) -> None:
    """To play on under the seat's name, or with `new_name` to take over a free one."""
    with writing(match.pk) as write:
        write.bump_version, match, now = False, write.match, timezone.now()
        check_still_valid(link)
        if match.rematch:  # It was made while this request was on its way.
            ask_for_seat(link, match.rematch, device, index, new_name)
            return
        seat = _seat_on_offer(match, index, new_name)
        name, own = new_name or seat.name, open_requests(match).filter(device=device)
        if own.filter(seat=seat.index, name=name).exists():
            return
        match.seat_requests.filter(until__lte=now).delete()
        codes = set(match.seat_requests.values_list("code", flat=True))
        if len(codes) >= MOST_REQUESTS and match.is_correspondence:
            raise RefusedError(
                _(
                    "Too many people have asked for a seat at this table. Ask the host for a "
                    "new invitation."
                )
            )
        if len(codes) >= MOST_REQUESTS:
            raise RefusedError(
                _(
                    "Too many people have asked for a seat at this table. Try again in ten "
                    "minutes, or ask the host for a new invitation."
                )
            )
        own.update(answer=Answer.WITHDRAWN)
        code = system_random.choice([each for each in _CODES if each not in codes])
        lasts = CORRESPONDENCE_REQUEST_LASTS if match.is_correspondence else REQUEST_LASTS
        match.seat_requests.create(
            seat=seat.index, name=name, device=device, code=code, until=now + lasts
        )
        expect_page(match, seat, now + GONE_AFTER)
        _show_requests(match)


def move_requests(match: Match, rematch: Match) -> None:
    """Open requests follow the players to the rematch. Inside a write to `match`."""
    asked = set(open_requests(match).values_list("seat", flat=True))
    if not asked:
        return
    open_requests(match).update(match=rematch)
    _show_requests(match)
    with writing(rematch.pk) as write:
        write.bump_version = False
        for before, seat in zip(match.load_seats(), rematch.load_seats(), strict=True):
            if seat.index in asked:
                expect_page(rematch, seat, before.gone_at or timezone.now() + GONE_AFTER)
        _show_requests(write.match)


def _seat_on_offer(match: Match, index: int | None, new_name: str) -> Seat:
    seats = match.load_seats()
    offered = free_seats(match) if new_name else [s for s in seats if s.name and not s.is_bot]
    seat = next((each for each in offered if each.index == index), None)
    if seat is None:
        raise RefusedError(_("That seat is no longer free to ask for."))
    if new_name:
        clean_names([*(each.name for each in seats if each.name and each != seat), new_name])
    return seat


def withdraw_request(match: Match, digest: str) -> None:
    with writing(match.pk) as write:
        write.bump_version = False
        if open_requests(match).filter(device__digest=digest).update(answer=Answer.WITHDRAWN):
            _show_requests(write.match)


def answer_request(match: Match, by: int, request_id: int | None, *, allow: bool) -> None:
    """For a match that the running transaction has locked. The same answer again is no fault."""
    answer = Answer.ALLOWED if allow else Answer.REFUSED
    with writing(match) as write:
        write.bump_version = False
        asked = match.seat_requests.filter(pk=request_id or 0).first()
        if asked and asked.answer == answer:
            return
        if not asked and match.rematch and open_requests(match.rematch).filter(pk=request_id or 0):
            raise RefusedError(_("That request has moved to the rematch. Answer it there."))
        if asked and asked.answer in (Answer.ALLOWED, Answer.REFUSED):
            raise RefusedError(_("Another player has answered that request already."))
        if asked is None or asked.answer or asked.until <= timezone.now():
            raise RefusedError(_("That request is too old, or has been withdrawn."))
        asked.answer = answer
        asked.save()
        if allow:
            write.bump_version = _seat_asker(match, asked, by)
        _show_requests(match)


def _seat_asker(match: Match, asked: SeatRequest, by: int) -> bool:
    """Whether the seat has a new player, rather than a new browser."""
    notebook, seats = asked.device.notebook, match.load_seats()
    if not gives_more(Role.PLAY, match.accesses.filter(notebook=notebook).first()):
        raise RefusedError(_("That browser has a seat at this table already."))
    is_newcomer = asked.name != seats[asked.seat].name
    seat = _seat_on_offer(match, asked.seat, asked.name if is_newcomer else "")
    if is_newcomer:
        seat_newcomer(match, seat, notebook, asked.name)
    elif by == seat.index:
        hand_over(match, seat, notebook)
    elif others_can_allow(match, seat):
        admit(match, seat, notebook)
    elif match.is_correspondence and is_gone(seat):
        raise RefusedError(_("%(name)s has three days for each move.") % {"name": seat.name})
    else:
        raise RefusedError(
            _("%(name)s still has the table open, so only that browser can allow it.")
            % {"name": seat.name}
        )
    happening = Happening.TOOK_OVER if is_newcomer else Happening.MOVED
    add_table_event(match, happening, seat, by="" if by == seat.index else seats[by].name)
    return is_newcomer


def _show_requests(match: Match) -> None:
    soon = timezone.now() + REQUEST_LASTS
    match.seat_requests.exclude(answer="").filter(until__gt=soon).update(until=soon)
    match.asked_until = open_requests(match).aggregate(last=Max("until"))["last"]
    bump_seating_version(match)
