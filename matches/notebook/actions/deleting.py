"""Taking a match out of a notebook without taking it from anyone else."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from matches.core.writing import writing
from matches.models import Access, Match, Player, Role
from matches.table.actions.seating import vacate

_DELETED_AT_ONCE = 50


class Parting(NamedTuple):
    """What deleting would mean for the holder of an access."""

    # Nobody else has the match, or it is a table that nobody could go on playing.
    for_good: bool
    # The host may take it from the others too, unless they have played it.
    may_delete_for_all: bool
    gives_up_seat: bool


def parting(access: Access, match: Match) -> Parting:
    roles = set(match.accesses.exclude(pk=access.pk).values_list("role", flat=True))
    others_play = Role.PLAY in roles
    is_playing = access.role == Role.PLAY and not match.is_over
    for_good = not roles or (is_playing and not others_play)
    return Parting(
        for_good,
        may_delete_for_all=access.is_host and not others_play and not for_good,
        gives_up_seat=is_playing and others_play,
    )


def delete_match(access: Access, *, for_all: bool = False) -> bool:
    """Whether the match is gone for good, rather than from this notebook alone."""
    with writing(access.match_id) as write:
        match = write.match
        write.quiet = True
        current = match.accesses.filter(pk=access.pk).first()
        if current is None:
            return False
        terms = parting(current, match)
        if terms.for_good or (for_all and terms.may_delete_for_all):
            players = list(match.seats.values_list("player", flat=True))
            match.delete()
            Player.objects.filter(pk__in=players, notebook=access.notebook_id, seats=None).delete()
            return True
        current.delete()
        if current.seat is not None:
            vacate(match, current.seat)
        if current.is_host and (heir := match.accesses.exclude(role=Role.WATCH).first()):
            heir.is_host = True
            heir.save(update_fields=["is_host"])
        write.quiet = not (terms.gives_up_seat or current.is_host)
        return False


def delete_in_batches(matches: QuerySet[Match], match_ids: Sequence[UUID]) -> None:
    """So that other writers get their turn in between."""
    for start in range(0, len(match_ids), _DELETED_AT_ONCE):
        matches.filter(pk__in=match_ids[start : start + _DELETED_AT_ONCE]).delete()
