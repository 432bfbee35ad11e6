"""Becoming an evening's guest, and taking up the sheet of one's own table."""

from django.db import transaction
from django.utils.translation import gettext as _

from matches.core.access.links import check_still_valid
from matches.core.access.locks import lock_group, lock_matches
from matches.core.live.notifications import notebook_topic, publish
from matches.core.storage.writing import RefusedError
from matches.evenings.state import EveningState, load_evening
from matches.models import Access, Evening, Guest, Link, Match, Notebook, Role

from .evenings import check_open


@transaction.atomic
def choose_name(evening: Evening, notebook: Notebook, name: str, link: Link | None) -> None:
    """Only a guest can do without the `link`. One who changes names loses the old name's sheets."""
    state = _load_locked(evening)
    guest = state.evening.guests.filter(notebook=notebook).first()
    if link:
        check_still_valid(link)
    elif guest is None:
        raise RefusedError(_("This link no longer works. Ask for a new one."))
    check_open(state)
    name = state.people.name_of(name)
    if name not in state.here:
        raise RefusedError(_("%(name)s is no longer here.") % {"name": name})
    if guest and state.people.name_of(guest.name) != name:
        lock_matches(Match.objects.filter(accesses__guest=guest))
        guest.accesses.all().delete()
    state.evening.guests.update_or_create(notebook=notebook, defaults={"name": name})
    publish(notebook_topic(notebook.pk))


@transaction.atomic
def open_own_sheet(guest: Guest) -> Match | None:
    """Lets the guest keep their table's score until the next round. Returns its match, if any."""
    state = _load_locked(guest.evening)
    current = state.evening.guests.filter(pk=guest.pk).first()
    if current is None or state.is_over or state.current is None:
        return None
    table = state.current.table_of(state.people.name_of(current.name))
    if table is None:
        return None
    lock_matches(Match.objects.filter(pk=table.match.pk))
    own = Access.objects.filter(notebook=current.notebook_id, match=table.match)
    # Whoever was given the sheet's own link to keep score has more than a guest has.
    if not own.filter(role=Role.KEEP).exists():
        own.update_or_create(
            notebook_id=current.notebook_id,
            match=table.match,
            defaults={"role": Role.KEEP, "guest": current, "ends_with_membership": False},
        )
    return table.match


def _load_locked(evening: Evening) -> EveningState:
    """Leaves the matches unlocked, so that a room full of arriving guests holds up no table."""
    current = lock_group(evening.group_id).evenings.filter(pk=evening.pk).first()
    if current is None:
        raise RefusedError(_("This evening is over."))
    return load_evening(current)
