"""Accepting a link to a match."""

from django.utils.translation import gettext as _

from matches.core.live.notifications import notebook_topic, publish
from matches.core.storage.writing import RefusedError, writing
from matches.models import Access, Link, Match, Notebook, Role


def grant(
    notebook: Notebook, match: Match, role: Role, link: Link | None, seat: int | None = None
) -> Access:
    if seat is not None:
        publish(notebook_topic(notebook.pk))  # Its home page follows its tables.
    return Access.objects.update_or_create(
        notebook=notebook,
        match=match,
        defaults={
            "role": role,
            "seat": seat,
            "link": link,
            "guest": None,
            "results_seen": match.deals_played,
            "unseated": "",
        },
    )[0]


def check_still_valid(link: Link) -> None:
    """Call under the lock of what it opens: it may have been used up or replaced meanwhile."""
    if not Link.objects.filter(token=link.token).exists():
        raise RefusedError(_("This link no longer works. Ask for a new one."))


def check_still_host(host: Access) -> None:
    """Call under the match's lock: the right may have been handed on meanwhile."""
    current = Access.of(host.notebook_id, host.match_id)
    if current is None or not current.is_host:
        raise RefusedError(_("You are no longer this match’s host."))


def gives_more(role: str, access: Access | None) -> bool:
    """Whether `role` is more than the notebook has. A link never lowers a role."""
    return access is None or (access.role == Role.WATCH and role != Role.WATCH)


def accept(link: Link, match: Match, notebook: Notebook, role: Role) -> None:
    """Keep score or watch. Seats are handed out by `table.seating`."""
    with writing(match.pk) as write:
        write.bump_version = False
        check_still_valid(link)
        if gives_more(role, Access.of(notebook.pk, match.pk)):
            grant(notebook, write.match, role, link)
