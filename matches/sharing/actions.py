"""Replacing a link that leaked."""

from matches.core.access.groups import add_to_group, group_of
from matches.core.access.links import check_still_host
from matches.core.live.table_events import bump_seating_version
from matches.core.storage.writing import writing
from matches.models import Access, Match, Role
from matches.table.actions.seating import vacate
from matches.wording.friends import Happening


def replace_link(host: Access, role: Role, *, shut_out: bool) -> None:
    """The old link stops working. With `shut_out`, those who came by it lose the match too."""
    with writing(host.match_id) as write:
        check_still_host(host)
        old = write.match.links.filter(role=role, seat=None).first()
        new = write.match.links.create(role=role)
        # Only those who are shut out have anything to notice.
        write.bump_version = shut_out
        if role == Role.PLAY:
            _stop_the_asking(write.match)
        if old is None:
            return
        guests = old.accesses.exclude(pk=host.pk)
        if shut_out:
            for guest in guests:
                if guest.seat is not None:
                    vacate(write.match, guest.seat, Happening.FREED)
            guests.filter(member=None).delete()
            # Those who are in the match's group keep what that gives them.
            guests.update(role=Role.WATCH, link=None)
            if group := group_of(write.match):
                add_to_group(group, [write.match.pk])
        else:
            guests.update(link=new)
        old.delete()


def _stop_the_asking(match: Match) -> None:
    """The invitations to the matches before a rematch let people ask for its seats too."""
    if match.seat_requests.all().delete()[0]:
        match.asked_until = None
        bump_seating_version(match)
    earlier: Match | None = match
    while earlier := Match.objects.filter(rematch=earlier).first():
        earlier.links.filter(role=Role.PLAY, seat=None).delete()
