"""Taking a match out of a notebook without taking it from anyone else."""

from typing import NamedTuple

from matches.core.live.notifications import match_topic, notebook_topic
from matches.core.storage.deals import delete_deals
from matches.core.storage.writing import writing
from matches.models import Access, Match, Role
from matches.table.actions.seating import vacate


class DeletionEffect(NamedTuple):
    """What deleting would mean for the holder of an access."""

    # Nobody else has the match, or it is a table that nobody could go on playing.
    for_good: bool
    # The host may take it from the others too, unless they have played it or a group has it.
    may_delete_for_all: bool
    gives_up_seat: bool


def deletion_effect(access: Access, match: Match) -> DeletionEffect:
    others = match.accesses.exclude(pk=access.pk)
    roles = set(others.values_list("role", flat=True))
    # A player whose seat went to another browser can still take it back.
    others_play = Role.PLAY in roles or others.filter(claim__isnull=False).exists()
    is_playing = access.role == Role.PLAY and not match.is_over
    for_good = not match.group_id and (not roles or (is_playing and not others_play))
    return DeletionEffect(
        for_good,
        may_delete_for_all=access.is_host and not (others_play or for_good or match.group_id),
        gives_up_seat=is_playing and not for_good,
    )


def delete_match(access: Access, *, for_all: bool = False) -> bool:
    """Returns True if the match was deleted, and False if it only left this notebook."""
    with writing(access.match_id) as write:
        match = write.match
        write.bump_version = False
        current = match.accesses.filter(notebook=access.notebook_id).first()
        if current is None:
            return False
        effect = deletion_effect(current, match)
        if effect.for_good or (for_all and effect.may_delete_for_all):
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
        write.bump_version = effect.gives_up_seat or current.is_host
        return False
