"""What deleting a match would mean."""

from typing import NamedTuple

from matches.models import Access, Match, Role


class Parting(NamedTuple):
    """What deleting would mean for the holder of an access."""

    # Nobody else has the match, or it is a table that nobody could go on playing.
    for_good: bool
    # The host may take it from the others too, unless they have played it or a group has it.
    may_delete_for_all: bool
    gives_up_seat: bool


def parting(access: Access, match: Match) -> Parting:
    roles = set(match.accesses.exclude(pk=access.pk).values_list("role", flat=True))
    others_play = Role.PLAY in roles
    is_playing = access.role == Role.PLAY and not match.is_over
    for_good = not match.group_id and (not roles or (is_playing and not others_play))
    return Parting(
        for_good,
        may_delete_for_all=access.is_host and not (others_play or for_good or match.group_id),
        gives_up_seat=is_playing and not for_good,
    )
