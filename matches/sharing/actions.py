"""Replacing a link that leaked."""

from matches.core.access.links import check_still_host
from matches.core.live.table_events import bump_seating_version
from matches.core.storage.writing import writing
from matches.models import Access, Link, Match, Role
from matches.table.actions.seating import vacate
from matches.wording.friends import Happening


def replace_link(host: Access, role: Role, *, remove_guests: bool) -> None:
    """The old link stops working. With `remove_guests`, those who came by it lose the match too."""
    with writing(host.match_id) as write:
        check_still_host(host)
        links = Link.objects.filter(match=write.match, seat=None)
        link, _is_new = links.get_or_create(match=write.match, role=role)
        # Those who lose the match have seen the watchers' link too.
        links.filter(role__in=[role, Role.WATCH] if remove_guests else [role]).replace()
        # Only they have anything to notice.
        write.bump_version = remove_guests
        if role == Role.PLAY:
            _cancel_seat_requests(write.match)
            # Pages show the requests, and a lobby shows the invitation.
            bump_seating_version(write.match)
        if remove_guests:
            guests = link.accesses.exclude(notebook=host.notebook_id)
            for guest in guests:
                if guest.seat is not None:
                    vacate(write.match, guest.seat, Happening.FREED)
            guests.delete()


def _cancel_seat_requests(match: Match) -> None:
    """Also deletes the invitations of earlier matches, which lead on to this rematch."""
    match.seat_requests.all().delete()
    match.asked_until = None
    earlier: Match | None = match
    while earlier := Match.objects.filter(rematch=earlier).first():
        earlier.links.filter(role=Role.PLAY, seat=None).delete()
