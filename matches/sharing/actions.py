"""Replacing a link that leaked."""

from matches.core.writing import writing
from matches.models import Access, Role
from matches.table.actions.seating import vacate


def replace_link(host: Access, role: Role, *, shut_out: bool) -> None:
    """The old link stops working. With `shut_out`, those who came by it lose the match too."""
    with writing(host.match_id) as write:
        old = write.match.links.filter(role=role, seat=None).first()
        new = write.match.links.create(role=role)
        # Only those who are shut out have anything to notice.
        write.quiet = not shut_out
        if old is None:
            return
        guests = old.accesses.exclude(pk=host.pk)
        if shut_out:
            for guest in guests:
                if guest.seat is not None:
                    vacate(write.match, guest.seat)
            guests.delete()
        else:
            guests.update(link=new)
        old.delete()
