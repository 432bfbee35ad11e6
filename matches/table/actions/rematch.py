"""Playing again: a new table with the same people in the same seats."""

from uuid import uuid4

from matches.core.live.table_events import add_table_event
from matches.core.people import names_seen_by
from matches.core.storage.creating import SeatPlan
from matches.core.storage.rematch import follow_rematch
from matches.models import Access, Match, SeatClaim
from matches.wording.friends import Happening

from .asking import move_requests
from .opening import create_table


def seat_again(asker: Access, match: Match) -> Match:
    """Call through `start_rematch`."""
    assert asker.seat is not None
    match.rematch_by = asker.seat
    add_table_event(match, Happening.REMATCH, match.load_seats()[asker.seat])
    everyone = match.accesses.select_related("notebook", "link")
    held = {each.seat for each in everyone if each.seat is not None}
    names = match.names
    for each in everyone:
        # In turn, so that two players cannot end up with one name.
        names = names_seen_by(each, names)
    plans = [
        SeatPlan(names[seat.index], seat.bot_level if seat.is_bot else "")
        if seat.is_bot or seat.index in held
        else SeatPlan()
        for seat in match.seats.all()
    ]
    again = create_table(asker.notebook, uuid4(), plans, match.rules, match.pace)
    # Everyone keeps their role: asking first does not make one the host.
    again.accesses.all().delete()
    for each in everyone:
        follow_rematch(each, again.pk)
        if each.is_host:
            again.accesses.filter(notebook=each.notebook).update(is_host=True, link=None)
    for claim in SeatClaim.objects.filter(access__in=everyone, seat__in=held):
        claimant = again.accesses.get(notebook=claim.access.notebook_id)
        claimant.unseated = Access.Unseated.MOVED
        claimant.save()
        SeatClaim.objects.create(access=claimant, seat=claim.seat, name=claim.name)
    move_requests(match, again)
    return again
