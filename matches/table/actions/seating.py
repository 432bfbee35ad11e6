"""Who holds a seat: taking an empty one, handing it on, losing it, and taking it back.

Only a seat's holder passes on its running hand and the host's rights (`hand_over`). Whoever gets
a seat in any other way (`admit`) gets neither, and plays from the next deal.
"""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from matches.core.access.links import check_still_host, check_still_valid, gives_more, grant
from matches.core.live.notifications import publish
from matches.core.live.presence import presence_topic
from matches.core.live.table_events import add_table_event, bump_seating_version
from matches.core.storage.writing import RefusedError, writing
from matches.models import Access, Link, Match, Notebook, Role, Seat, SeatClaim, SeatRequest
from matches.rules.names import clean_names
from matches.table.state import is_protected_from_stand_in, open_requests, rules_key
from matches.wording.friends import Happening

from .opening import remember_own_name, start_if_full
from .standing_in import STAND_IN_LEVEL


def take_seat(
    link: Link, match: Match, notebook: Notebook, name: str, seen_rules: str = ""
) -> None:
    """An empty one. A seat that has cards or a score must be asked for.

    `seen_rules` is the `rules_key` of the game that the invitation showed.
    """
    with writing(match.pk) as write:
        check_still_valid(link)
        if not gives_more(Role.PLAY, match.accesses.filter(notebook=notebook).first()):
            write.bump_version = False
            return
        seat = match.seats.filter(name="").first()
        if seat is None:
            raise RefusedError(_("Someone has just taken the last seat."))
        if seen_rules and seen_rules != rules_key(write.match):
            raise RefusedError(_("The host has just changed the game. Do you still want a seat?"))
        seat_newcomer(write.match, seat, notebook, name)


def seat_newcomer(match: Match, seat: Seat, notebook: Notebook, name: str) -> None:
    """In a seat that nobody holds. Inside a write."""
    rename_seat(match, seat, name)
    admit(match, seat, notebook)
    start_if_full(match)


def hand_over(match: Match, seat: Seat, notebook: Notebook) -> None:
    """With the consent of the seat's holder, who goes on as a watcher. Inside a write."""
    holder = match.accesses.filter(seat=seat.index).first()
    if holder is None:
        admit(match, seat, notebook)
        return
    was_host, holder.is_host = holder.is_host, False
    _unseat(holder, Access.Unseated.MOVED)
    access = _seat(match, seat, notebook, holder.plays_from)
    access.is_host |= was_host
    access.link_id, access.results_seen = holder.link_id, holder.results_seen
    access.save()


def admit(match: Match, seat: Seat, notebook: Notebook) -> None:
    """On another player's word. The seat's holder can take it back. Inside a write."""
    dealt = match.deals.count()
    if holder := match.accesses.filter(seat=seat.index).first():
        hand = dealt - 1 if holder.plays_from < dealt else None
        SeatClaim.objects.create(access=holder, seat=seat.index, name=seat.name, hand=hand)
        _unseat(holder, Access.Unseated.MOVED)
    _seat(match, seat, notebook, plays_from=dealt)
    _stand_in(match, seat)


def reclaim_seat(access: Access) -> None:
    """Undo `admit`. The running hand comes along only if it was this notebook's own."""
    with writing(access.match_id) as write:
        write.bump_version, match = False, write.match
        claim = SeatClaim.objects.filter(access=access).first()
        if claim is None:
            if match.accesses.filter(pk=access.pk, role=Role.PLAY).exists():
                return
            raise RefusedError(_("That seat has changed hands meanwhile, or is free already."))
        seat, dealt = match.seats.get(index=claim.seat), match.deals.count()
        if holder := match.accesses.filter(seat=seat.index).first():
            _unseat(holder, Access.Unseated.MOVED)
        if seat.name != claim.name:
            write.bump_version = True
            rename_seat(match, seat, claim.name)
        if claim.hand == dealt - 1:
            _seat(match, seat, access.notebook, plays_from=dealt - 1)
            seat.bot_level, seat.away = "", False
            seat.save()
        else:
            _seat(match, seat, access.notebook, plays_from=dealt)
            _stand_in(match, seat)
        add_table_event(match, Happening.RECLAIMED, seat)


def rename_seat(match: Match, seat: Seat, name: str) -> None:
    others = match.seats.exclude(pk=seat.pk).exclude(name="")
    seat.name = clean_names([*(other.name for other in others), name])[-1]
    seat.save()


def _seat(match: Match, seat: Seat, notebook: Notebook, plays_from: int) -> Access:
    invitation = match.links.filter(role=Role.PLAY, seat=None).first()
    access = grant(notebook, match, Role.PLAY, invitation, seat.index)
    access.plays_from = plays_from
    access.save()
    if claim := SeatClaim.objects.filter(access=access).first():
        # Those who held the seat after this notebook cannot take it from its earlier holder.
        if claim.seat == seat.index:
            _claims_to(match, seat).filter(pk__gt=claim.pk).delete()
        claim.delete()
    remember_own_name(notebook, seat.name)
    _forget_holder(match, seat)
    return access


def _unseat(holder: Access, why: Access.Unseated) -> None:
    holder.role, holder.seat, holder.unseated = Role.WATCH, None, why
    holder.save()


def _stand_in(match: Match, seat: Seat) -> None:
    """A bot plays the seat's cards, if it has any. A match that was ended early may go on."""
    if match.status in (Match.Status.RUNNING, Match.Status.ENDED_EARLY):
        seat.bot_level, seat.away = STAND_IN_LEVEL, True
        seat.save()
        match.bot_is_due = not match.is_over


def _claims_to(match: Match, seat: Seat) -> QuerySet[SeatClaim]:
    return SeatClaim.objects.filter(access__match=match, seat=seat.index)


def vacate(match: Match, index: int, why: Happening = Happening.QUIT) -> None:
    """Its holder has lost the seat: free it, or have a bot keep the match going. Inside a write."""
    seat = match.seats.get(index=index)
    _forget_holder(match, seat)
    if match.is_over:
        return
    add_table_event(match, why, seat)
    if match.status == Match.Status.SEATING:
        _claims_to(match, seat).delete()
        seat.name = ""
        seat.save()
        return
    # The host's word ends the others' claims. A newcomer cannot end them by leaving.
    if why is Happening.FREED:
        _claims_to(match, seat).exclude(access__is_host=True).delete()
    _stand_in(match, seat)


def _forget_holder(match: Match, seat: Seat) -> None:
    """What was offered, asked or known of the seat held for whoever had it until now."""
    match.links.filter(seat=seat.index).delete()
    open_requests(match).filter(seat=seat.index).update(answer=SeatRequest.Answer.DROPPED)
    seat.gone_at, seat.without_scripts = None, False
    seat.save(update_fields=["gone_at", "without_scripts"])
    bump_seating_version(match)
    publish(presence_topic(match.pk))


def free_seat(host: Access, holder_id: int | None) -> None:
    """It names the holder, so that a late tap cannot unseat their successor."""
    with writing(host.match_id) as write:
        check_still_host(host)
        holder = write.match.accesses.filter(is_host=False, pk=holder_id or 0).first()
        if write.match.is_over:
            raise RefusedError(_("This match is over."))
        if holder is None or holder.seat is None:
            raise RefusedError(_("That seat has changed hands meanwhile, or is free already."))
        seat = write.match.seats.get(index=holder.seat)
        if is_protected_from_stand_in(write.match, seat):
            raise RefusedError(_("%(name)s has three days for each move.") % {"name": seat.name})
        vacate(write.match, holder.seat, Happening.FREED)
        _unseat(holder, Access.Unseated.FREED)


def offer_seat_move(access: Access) -> None:
    """Make the link that moves this seat. It works once, and replaces any earlier one."""
    with writing(access.match_id) as write:
        write.bump_version = False
        if not write.match.accesses.filter(pk=access.pk, seat=access.seat).exists():
            raise RefusedError(_("Your seat has moved to another browser."))
        write.match.links.filter(seat=access.seat).delete()
        write.match.links.create(role=Role.PLAY, seat=access.seat)


def move_seat(link: Link, match: Match, notebook: Notebook) -> None:
    assert link.seat is not None
    with writing(match.pk) as write:
        write.bump_version = False
        mine = match.accesses.filter(notebook=notebook).first()
        if mine and mine.seat == link.seat:
            return
        check_still_valid(link)
        if not gives_more(Role.PLAY, mine):
            raise RefusedError(_("You already have a seat at this table."))
        seat = match.seats.get(index=link.seat)
        hand_over(write.match, seat, notebook)
        add_table_event(write.match, Happening.MOVED, seat)
