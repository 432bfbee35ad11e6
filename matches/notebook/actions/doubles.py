"""A merge's last stage: one copy of each match stays."""

from collections.abc import Callable, Sequence
from datetime import datetime
from uuid import UUID

from matches.core.access.groups import matches_of
from matches.core.live.notifications import match_topic, publish
from matches.core.storage.deals import delete_deals
from matches.groups.actions.restoring import clear_copy
from matches.groups.filing import copies_beside_their_groups
from matches.models import Access, Group, Match, Merge, Notebook, SpareCopy, Stage
from matches.notebook.comparing import Outline, adds_nothing
from matches.notebook.copies import Twin, load_twins, own_origin
from matches.notebook.exports import oldest_first
from matches.notebook.twins import load_outlines, name_keys, pair_up
from matches.notebook.uploads import content_of
from matches.practice.filed import carry_seat

from .jobs import Steps, Turn, enter, move_on


def drop_doubles(merge: Merge, turn: Turn) -> Steps:
    """A match that had reached the other device as a file would now be counted twice."""
    second_groups = copies_beside_their_groups(merge.target_id)
    if not merge.done:
        doubles = _find_doubles(merge, second_groups)
        with turn():
            move_on(merge, done=1, doubles=doubles)
            merge.arrivals.clear()
    who = name_keys(merge.target_id)
    # What only these hold can go.
    ours = [merge.target_id, *(group.notebook_id for group in second_groups)]
    for pair in merge.doubles[merge.done - 1 :]:
        with turn():
            move_on(merge, done=merge.done + 1)
            _keep_one(merge.target_id, list(map(UUID, pair)), who, ours)
        yield
    for group in second_groups:
        with turn():
            move_on(merge)
            clear_copy(group.pk)
    with turn():
        # A request that was under way at the join may have added a match since.
        if Access.objects.filter(notebook=merge.source_id).exists():
            enter(merge, Stage.MOVING)
        else:
            move_on(merge, stage=Stage.DONE)
            SpareCopy.objects.filter(notebook=merge.source_id).update(notebook=merge.target_id)
            Notebook.objects.filter(pk=merge.source_id).delete()


def _find_doubles(merge: Merge, second_groups: Sequence[Group]) -> list[tuple[str, str]]:
    """Only a file makes a second copy. What one notebook held as two matches stays two."""
    newcomers = [merge.arrivals.all(), *map(matches_of, second_groups)]
    sides = [ids for each in newcomers if (ids := set(each.values_list("pk", flat=True)))]
    uploaded = Access.objects.filter(notebook=merge.target_id).exclude(match__origin="")
    if not sides or not uploaded.exists():
        return []
    outlines, doubles = load_outlines(merge.target_id, oldest_first(merge.target_id)), []
    for side in sides:
        theirs = {each.pk: outline for each, outline in outlines.items() if each.pk in side}
        ours = {each: outline for each, outline in outlines.items() if each.pk not in side}
        pairs = pair_up(theirs, ours).items()
        doubles += [(str(pk), str(pairing.twin.pk)) for pk, pairing in pairs if pairing.is_closest]
    return doubles


def _keep_one(
    notebook_id: int, pair: list[UUID], who: Callable[[str], str], ours: list[int]
) -> None:
    """The other is dropped if it adds nothing, and else becomes a spare copy to ask about."""
    list(Match.objects.filter(pk__in=pair).select_for_update().order_by("pk").values("pk"))
    twins = list(load_twins(notebook_id, pair))
    others = Access.objects.filter(match__in=pair).exclude(notebook__in=ours)
    staying = set(others.values_list("match", flat=True))
    staying |= {match.pk for match, _copy in twins if _was_played_here(match)}
    if len(twins) < len(pair) or len(staying) == len(pair):
        return
    origins = {copy.origin for _match, copy in twins}
    outlines = {match: Outline.of(copy, who, own_origin(match.pk)) for match, copy in twins}

    def worth(twin: Twin) -> tuple[bool, bool, bool, int, datetime]:
        match, copy = twin
        is_original = own_origin(match.pk) in origins
        facts = len(outlines[match].facts)
        return match.pk in staying, is_original, copy.has_id, facts, match.changed_at

    (spare, copy), (kept, _copy) = sorted(twins, key=worth)
    if not adds_nothing(outlines[spare], outlines[kept]):
        kept.spare_copies.create(notebook_id=notebook_id, content=content_of(copy))
    carry_seat(notebook_id, spare.pk, kept.pk)
    spare.spare_copies.update(twin=kept)
    publish(match_topic(spare.pk))
    delete_deals(spare)
    spare.delete()


def _was_played_here(match: Match) -> bool:
    return match.kind == Match.Kind.TABLE and not match.origin
