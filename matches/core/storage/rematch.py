"""A match's one rematch, and who is carried over to it."""

from collections.abc import Callable
from uuid import UUID, uuid5

from django.utils.translation import gettext as _

from matches.core.access.links import gives_more, grant
from matches.models import Access, Match, Role

from .writing import RefusedError, writing


def start_rematch(match_id: UUID, create: Callable[[Match], Match]) -> Match:
    """Return the match's rematch. The first caller makes it, by `create(old_match)`."""
    with writing(match_id) as write:
        if not write.match.is_over:
            raise RefusedError(_("This match is not over yet."))
        if write.match.purpose:
            raise RefusedError(_("This match has no rematch."))
        write.bump_version = write.match.rematch is None
        write.match.rematch = write.match.rematch or create(write.match)
        return write.match.rematch


def follow_rematch(access: Access, rematch_id: UUID) -> None:
    """Carry a role and a seat over, once: whoever is shut out of the rematch stays out."""
    with writing(rematch_id) as write:
        write.bump_version = False
        rematch, role = write.match, Role(access.role)
        held = rematch.accesses.filter(notebook=access.notebook).first()
        _key, first_time = rematch.idempotency_keys.get_or_create(
            key=uuid5(rematch_id, str(access.notebook_id)), defaults={"version": rematch.version}
        )
        # A group has the matches that were brought to it, and not what follows them.
        is_invited = first_time and not (access.via_group or access.is_guest)
        if is_invited and gives_more(role, held):
            link = rematch.links.filter(role=access.link.role if access.link else role).first()
            grant(access.notebook, rematch, role, link, access.seat)
        elif held is None:
            raise RefusedError(_("This link no longer works. Ask for a new one."))
