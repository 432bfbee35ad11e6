"""Who holds a seat: taking an empty one, handing it to another browser, and losing it."""

from django.utils.translation import gettext as _

from matches.core.callouts import call_out, show_seating
from matches.core.granting import check_still_valid, gives_more, grant
from matches.core.notebooks import player_named
from matches.core.notices import tell
from matches.core.presence import presence_topic
from matches.core.writing import RefusedError, writing
from matches.models import Access, Link, Match, Notebook, Role, Seat, SeatRequest
from matches.rules.names import clean_names
from matches.table.state import open_requests
from matches.wording.friends import Happening

from .opening import remember_own_name, start_if_full
from .standing_in import STAND_IN_LEVEL


def take_seat(link: Link, match: Match, notebook: Notebook, name: str) -> None:
    """An empty one. A seat that has cards or a score must be asked for."""
    with writing(match.pk) as write:
        check_still_valid(link)
        if not gives_more(Role.PLAY, match.accesses.filter(notebook=notebook).first()):
            write.quiet = True
            return
        seat = match.seats.filter(name="").first()
        if seat is None:
            raise RefusedError(_("Someone has just taken the last seat."))
        seat_newcomer(write.match, seat, notebook, name)


def seat_newcomer(match: Match, seat: Seat, notebook: Notebook, name: str) -> None:
    """In a seat that nobody holds. Inside a write."""
    others = match.seats.exclude(pk=seat.pk).exclude(name="")
    seat.name = clean_names([*(other.name for other in others), name])[-1]
    seat.player, seat.bot_level, seat.away = player_named(notebook, seat.name), "", False
    seat.save()
    hand_over(match, seat, notebook)
    start_if_full(match)


def hand_over(match: Match, seat: Seat, notebook: Notebook) -> None:
    """Whoever held the seat goes on as a watcher. Inside a write."""
    held = match.accesses.filter(seat=seat.index)
    carried = held.values("is_host", "link_id", "results_seen").first()
    held.update(role=Role.WATCH, seat=None, is_host=False, unseated=Access.Unseated.MOVED)
    invitation = match.links.filter(role=Role.PLAY, seat=None).first()
    grant(notebook, match, Role.PLAY, invitation, seat.index)
    if carried:
        held.update(**carried)
    remember_own_name(notebook, seat.name)
    _forget_holder(match, seat)


def vacate(match: Match, index: int, why: Happening = Happening.QUIT) -> None:
    """Its holder has lost the seat: free it, or have a bot keep the match going. Inside a write."""
    seat = match.seats.get(index=index)
    _forget_holder(match, seat)
    if match.is_over:
        return
    call_out(match, why, seat)
    if match.status == Match.Status.SEATING:
        seat.name, seat.player = "", None
    else:
        seat.bot_level, seat.away, match.bot_is_due = STAND_IN_LEVEL, True, True
    seat.save()


def _forget_holder(match: Match, seat: Seat) -> None:
    """What was offered, asked or known of the seat held for whoever had it until now."""
    match.links.filter(seat=seat.index).delete()
    open_requests(match).filter(seat=seat.index).update(answer=SeatRequest.Answer.DROPPED)
    seat.gone_at, seat.without_scripts = None, False
    seat.save(update_fields=["gone_at", "without_scripts"])
    show_seating(match)
    tell(presence_topic(match.pk))


def free_seat(host: Access, holder_id: int | None) -> None:
    """It names the holder, so that a late tap cannot unseat their successor."""
    with writing(host.match_id) as write:
        holder = write.match.accesses.filter(is_host=False, pk=holder_id or 0).first()
        if write.match.is_over:
            raise RefusedError(_("This match is over."))
        if holder is None or holder.seat is None:
            raise RefusedError(_("That seat has changed hands meanwhile, or is free already."))
        vacate(write.match, holder.seat, Happening.FREED)
        holder.role, holder.seat, holder.unseated = Role.WATCH, None, Access.Unseated.FREED
        holder.save()


def offer_seat_move(access: Access) -> None:
    """Make the link that moves this seat. It works once, and replaces any earlier one."""
    with writing(access.match_id) as write:
        write.quiet = True
        write.match.links.filter(seat=access.seat).delete()
        write.match.links.create(role=Role.PLAY, seat=access.seat)


def move_seat(link: Link, match: Match, notebook: Notebook) -> None:
    assert link.seat is not None
    with writing(match.pk) as write:
        write.quiet = True
        mine = match.accesses.filter(notebook=notebook).first()
        if mine and mine.seat == link.seat:
            return
        check_still_valid(link)
        if not gives_more(Role.PLAY, mine):
            raise RefusedError(_("You already have a seat at this table."))
        seat = match.seats.get(index=link.seat)
        hand_over(write.match, seat, notebook)
        call_out(write.match, Happening.MOVED, seat)
