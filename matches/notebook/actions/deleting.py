"""Taking a match out of a notebook without taking it from anyone else."""

from matches.core.live.notifications import match_topic, notebook_topic
from matches.core.storage.deals import delete_deals
from matches.core.storage.writing import writing
from matches.models import Access, Role
from matches.notebook.parting import parting
from matches.table.actions.seating import vacate


def delete_match(access: Access, *, for_all: bool = False) -> bool:
    """Whether the match is gone for good, rather than from this notebook alone."""
    with writing(access.match_id) as write:
        match = write.match
        write.bump_version = False
        current = match.accesses.filter(notebook=access.notebook_id).first()
        if current is None:
            return False
        terms = parting(current, match)
        if terms.for_good or (for_all and terms.may_delete_for_all):
            write.topics.append(match_topic(match.pk))
            delete_deals(match)
            match.delete()
            return True
        write.topics.append(notebook_topic(access.notebook_id))
        current.delete()
        if current.seat is not None:
            vacate(match, current.seat)
        if current.is_host and (heir := match.accesses.exclude(role=Role.WATCH).first()):
            heir.is_host = True
            heir.save(update_fields=["is_host"])
        write.bump_version = terms.gives_up_seat or current.is_host
        return False
