"""After a merge of notebooks, or joining a group: one copy of each match stays."""

from collections.abc import Callable, Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction

from matches.core.access.locks import lock_notebooks
from matches.core.live.notifications import match_topic, publish
from matches.core.storage.deals import delete_deals
from matches.groups.actions.restoring import clear_copy
from matches.groups.filing import copies_beside_their_groups
from matches.models import Access, Group, Match
from matches.notebook.comparing import Outline, adds_nothing
from matches.notebook.copies import Twin, load_twins, own_origin
from matches.notebook.exports import oldest_first
from matches.notebook.twins import load_outlines, name_keys, pair_up
from matches.notebook.uploads import content_of
from matches.practice.filed import carry_seat


def after_joining(notebook_id: int, **_signal: object) -> None:
    drop_doubles(notebook_id, set())


def drop_doubles(notebook_id: int, arrived: set[UUID]) -> None:
    """`arrived` has the matches that are new to the notebook, which may have had them as files."""
    second_groups = copies_beside_their_groups(notebook_id)
    who = name_keys(notebook_id)
    for pair in _find_doubles(notebook_id, arrived, second_groups):
        with transaction.atomic():
            lock_notebooks(notebook_id)
            _keep_one(notebook_id, list(pair), who, second_groups)
    for group in second_groups:
        with transaction.atomic():
            clear_copy(group.pk)


def _find_doubles(
    notebook_id: int, arrived: set[UUID], second_groups: Sequence[Group]
) -> list[tuple[UUID, UUID]]:
    """Only a file makes a second copy. What one notebook held as two matches stays two."""
    in_groups = (set(group.matches.values_list("pk", flat=True)) for group in second_groups)
    sides = [ids for ids in (arrived, *in_groups) if ids]
    if not sides or not Match.objects.held_by(notebook_id).exclude(origin="").exists():
        return []
    outlines, doubles = load_outlines(notebook_id, oldest_first(notebook_id)), []
    for side in sides:
        theirs = {each.pk: outline for each, outline in outlines.items() if each.pk in side}
        ours = {each: outline for each, outline in outlines.items() if each.pk not in side}
        pairs = pair_up(theirs, ours).items()
        doubles += [(pk, pairing.twin.pk) for pk, pairing in pairs if pairing.is_closest]
    return doubles


def _keep_one(
    notebook_id: int, pair: list[UUID], who: Callable[[str], str], second_groups: Sequence[Group]
) -> None:
    """The other is dropped if it adds nothing, and else becomes a spare copy to ask about."""
    list(Match.objects.filter(pk__in=pair).select_for_update().order_by("pk").values("pk"))
    twins = list(load_twins(notebook_id, pair))
    others = Access.objects.filter(match__in=pair).exclude(notebook=notebook_id)
    staying = set(others.values_list("match", flat=True))
    shared = Match.objects.filter(pk__in=pair).exclude(group=None).exclude(group__in=second_groups)
    staying |= set(shared.values_list("pk", flat=True))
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
