"""After a merge of notebooks, or a change in a group: each match counts once.

Of two copies, one stays in the notebook. The other is dropped if it adds nothing, and otherwise
becomes a conflict: an item that waits in the preview until somebody chooses.
"""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet

from matches.core.access.locks import lock_groups, lock_matches, lock_notebooks
from matches.core.live.notifications import match_topic, notebook_topic, publish
from matches.core.storage.deals import bulk_insert, delete_deals
from matches.core.storage.writing import RepeatedError, StaleError, writing
from matches.groups.actions.restoring import delete_redundant_copy
from matches.groups.copies import redundant_copies
from matches.models import Access, Group, Import, ImportItem, Match, Role
from matches.practice.serialization import carry_seat

from .checkpoints import checkpoint
from .copies import MatchCopy, StoredCopy, load_copies, oldest_first, own_origin
from .matching import Choice, Outline, adds_nothing, load_outlines, name_keys, pair_up
from .saving import Replacement, new_match_rows


class _Check(NamedTuple):
    job: Import
    notebook_id: int
    # The matches that are new to the notebook, or to one of its groups.
    arrivals: set[UUID]
    # For the arrivals of all its open checks, a number that is higher for those that came later.
    arrival_order: dict[UUID, int]
    # Copies of groups that the notebook is in. They are about to go, and so protect no match.
    redundant_groups: list[UUID]
    who: Callable[[str], str]


def queue_check(notebook_id: int, match_ids: Collection[UUID]) -> Import | None:
    """Returns `None` if there can be no duplicates, as only a file makes a second copy."""
    has_uploads = Match.objects.held_by(notebook_id).exclude(origin="").exists()
    if not (match_ids and has_uploads) and not redundant_copies(notebook_id):
        return None
    job = Import.objects.create(
        notebook_id=notebook_id, kind=Import.Kind.DUPLICATES, status=Import.Status.COMPARING
    )
    job.items.create(kind=ImportItem.Kind.INPUT, content=msgspec.json.encode(list(match_ids)))
    return job


def remove_duplicates(job: Import) -> None:
    """Run the check. A pair that is settled is not found again, so it can safely be repeated."""
    assert job.notebook_id
    inputs = ImportItem.objects.filter(
        job__in=_checks_of(job.notebook_id), kind=ImportItem.Kind.INPUT
    )
    arrivals = {
        item.job_id: msgspec.json.decode(item.content, type=set[UUID])
        for item in inputs.order_by("pk")
    }
    check = _Check(
        job,
        job.notebook_id,
        arrivals.get(job.pk, set()),
        {pk: number for number, ids in enumerate(arrivals.values(), 1) for pk in ids},
        [group.pk for group in redundant_copies(job.notebook_id)],
        name_keys(job.notebook_id),
    )
    for pair in list(_find_pairs(check)):
        with checkpoint(job):
            _keep_one(check, pair)
    for group_id in check.redundant_groups:
        with checkpoint(job):
            delete_redundant_copy(check.notebook_id, group_id)
    with checkpoint(job, status=Import.Status.PREVIEW):
        inputs.filter(job=job).delete()
        _close_settled(check.notebook_id)


def _find_pairs(check: _Check) -> Iterator[tuple[UUID, UUID]]:
    """Matches that came together are not compared, so two that were both kept stay two."""
    outlines = load_outlines(check.notebook_id, oldest_first(check.notebook_id))
    ids = Match.objects.values_list("pk", flat=True)
    for side in (check.arrivals, *(set(ids.filter(group=pk)) for pk in check.redundant_groups)):
        theirs = {each.pk: outline for each, outline in outlines.items() if each.pk in side}
        ours = {each: outline for each, outline in outlines.items() if each.pk not in side}
        for pk, pairing in pair_up(theirs, ours).items():
            if pairing.is_closest:
                yield pk, pairing.existing.pk


def _keep_one(check: _Check, pair: tuple[UUID, UUID]) -> None:
    matches = Match.objects.filter(pk__in=pair)
    lock_groups(Group.objects.filter(pk__in=matches.values("group")))
    lock_matches(matches)
    both = list(load_copies(check.notebook_id, pair))
    if len(both) < len(pair):
        return
    outlines = {match: Outline.of(copy, check.who, own_origin(match.pk)) for match, copy in both}
    others = Access.objects.filter(match__in=pair).exclude(notebook=check.notebook_id)
    shared = set(others.values_list("match", flat=True))
    origins = {copy.origin for _match, copy in both}

    def in_group(match: Match) -> bool:
        return match.group_id is not None and match.group_id not in check.redundant_groups

    def rank(stored: StoredCopy) -> tuple[object, ...]:
        """The higher one stays."""
        match, copy = stored
        return (
            in_group(match),
            in_group(match) and match.evening_id is not None,
            _was_played_here(match),
            match.pk in shared and not in_group(match),
            own_origin(match.pk) in origins,
            -check.arrival_order.get(match.pk, 0) if in_group(match) else 0,
            copy.has_id,
            len(outlines[match].facts),
            match.changed_at,
        )

    (duplicate, copy), (kept, _copy) = sorted(both, key=rank)
    is_shared = duplicate.pk in shared
    if _was_played_here(duplicate):
        return
    if in_group(duplicate):
        if duplicate.group_id != kept.group_id or duplicate.evening_id:
            return
        with writing(duplicate):
            duplicate.group = None
        if is_shared and not duplicate.accesses.filter(notebook=check.notebook_id).exists():
            return  # It is left to the checks of the members who have it.
    elif is_shared and not in_group(kept):
        return
    elif in_group(kept) and not duplicate.is_over and (is_shared or not duplicate.origin):
        return  # Somebody may be keeping score on it.

    if not adds_nothing(outlines[duplicate], outlines[kept]):
        last = check.job.matches.aggregate(last=Max("index", default=0))["last"]
        check.job.items.create(index=last + 1, existing_id=kept.pk, content=copy.pack())
    conflicts_of(check.notebook_id).filter(existing_id=duplicate.pk).update(existing_id=kept.pk)
    _replace_in_notebook(check.notebook_id, duplicate, kept, is_shared=is_shared)


def _was_played_here(match: Match) -> bool:
    return match.kind == Match.Kind.TABLE and not match.origin


def _replace_in_notebook(
    notebook_id: int, duplicate: Match, kept: Match, *, is_shared: bool
) -> None:
    own = duplicate.accesses.filter(notebook=notebook_id).first()
    if own:
        # The notebook had this match by itself, so it must not lose it on leaving the group.
        watching = {"role": Role.WATCH, "results_seen": kept.deals_played}
        Access.objects.update_or_create(
            notebook_id=notebook_id,
            match=kept,
            defaults={"ends_with_membership": False},
            create_defaults=watching,
        )
        carry_seat(notebook_id, duplicate.pk, kept.pk)
    publish(match_topic(duplicate.pk), notebook_topic(notebook_id))
    if not is_shared:
        delete_deals(duplicate)
        duplicate.delete()
    elif own:
        own.delete()
        if own.is_host and (heir := duplicate.accesses.exclude(role=Role.WATCH).first()):
            heir.is_host = True
            heir.save(update_fields=["is_host"])


def conflicts_of(notebook_id: int | None) -> QuerySet[ImportItem]:
    """The copies that wait for a choice, and until then count nowhere."""
    checks = _checks_of(notebook_id)
    return ImportItem.objects.filter(job__in=checks, kind=ImportItem.Kind.MATCH).order_by("pk")


def check_counts() -> dict[str, Count]:
    """Annotations for a `Notebook`: its `running` and `failed` checks, and its `conflicts`."""
    is_check = Q(imports__kind=Import.Kind.DUPLICATES)
    return {
        "running": Count("imports", filter=is_check & Q(imports__status=Import.Status.COMPARING)),
        "failed": Count("imports", filter=is_check & Q(imports__status=Import.Status.FAILED)),
        "conflicts": Count(
            "imports__items", filter=is_check & Q(imports__items__kind=ImportItem.Kind.MATCH)
        ),
    }


@transaction.atomic
def resolve_conflict(
    notebook_id: int, item: ImportItem, choice: Choice, version: int | None
) -> None:
    """`version` is that of the notebook's copy as it was shown, or `None` if that was gone."""
    lock_notebooks(notebook_id)
    if not conflicts_of(notebook_id).filter(pk=item.pk).delete()[0]:
        raise RepeatedError
    copy = MatchCopy.unpack(item.content)
    existing = Match.objects.held_by(notebook_id).filter(pk__in=[item.existing_id]).first()
    if choice is Choice.ADD:
        bulk_insert(new_match_rows(notebook_id, copy))
    elif choice is Choice.REPLACE:
        if not (existing and Replacement(notebook_id, existing.pk, copy).save(version)):
            raise StaleError
    elif version != (existing and existing.version):
        raise StaleError
    _close_settled(notebook_id)


def _close_settled(notebook_id: int) -> None:
    _checks_of(notebook_id).filter(status=Import.Status.PREVIEW, items=None).update(notebook=None)


def _checks_of(notebook_id: int | None) -> QuerySet[Import]:
    return Import.objects.filter(kind=Import.Kind.DUPLICATES, notebook__in=[notebook_id])
