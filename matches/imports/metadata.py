"""What a notebook's file holds after its matches: people, groups, and its owner's own data."""

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum, auto
from functools import partial
from typing import NamedTuple
from uuid import UUID

import msgspec

from matches.core.people import (
    adds_to_people,
    adopt_name,
    lock_people,
    people_as_json,
    restore_people,
)
from matches.daily.serialization import lacks_dailies, restore_dailies, serialize_dailies
from matches.groups.actions.restoring import find_missing, restore_group
from matches.groups.copies import find_membership, is_in_use, memberships_of, original_id
from matches.groups.serialization import (
    GroupJson,
    NotebookMetadata,
    decode_metadata,
    references,
    serialize_group,
)
from matches.models import Import, ImportItem, Match, Member, Notebook
from matches.practice.serialization import lacks_seats, restore_seats, serialize_seats
from matches.wording.names import default_names

from .checkpoints import checkpoint
from .matching import Category

_SEATS_AT_ONCE, _DAYS_AT_ONCE = 50, 20


class GroupEffect(Enum):
    """What saving does with one of the file's groups."""

    NEW = auto()
    # A copy is made, although others use the group on this server.
    NEW_BESIDE_ORIGINAL = auto()
    FILLED_IN = auto()
    # Nothing, as the notebook has all of it or only watches it.
    WHOLE = auto()
    WATCHED = auto()


class Changes(NamedTuple):
    """What saving would add, besides matches."""

    groups: list[tuple[GroupJson, GroupEffect]]
    has_people: bool
    # Seats, puzzles' answers or daily matches that the notebook lacks.
    has_personal: bool

    @property
    def changes_something(self) -> bool:
        return self.has_personal or self.changes_people_or_groups

    @property
    def changes_people_or_groups(self) -> bool:
        unchanged = (GroupEffect.WHOLE, GroupEffect.WATCHED)
        return self.has_people or any(effect not in unchanged for _group, effect in self.groups)


def of_notebook(notebook_id: int | None, record_ids: Mapping[UUID, str]) -> NotebookMetadata:
    """For a download. `record_ids` has each written match's id in the file, in their order."""
    notebook = Notebook.objects.filter(pk__in=[notebook_id]).first()
    if notebook is None:
        return NotebookMetadata()
    named = dict(zip(record_ids, references(record_ids.values()), strict=True))
    groups: dict[UUID, GroupJson] = {}
    for member in memberships_of(notebook_id):
        source = serialize_group(member.group, named)
        # A copy that is kept beside its group comes back beside it.
        source.id = member.group_id if original_id(member.group) in groups else source.id
        groups[source.id] = source
    return NotebookMetadata(
        people_as_json(notebook_id),
        [groups[each] for each in sorted(groups)],
        notebook.own_name,
        serialize_seats(notebook.accesses.exclude(seat=None, restored_seat=None), named),
        serialize_dailies(notebook_id, named),
    )


def store(job: Import, metadata: NotebookMetadata) -> None:
    job.items.filter(kind=ImportItem.Kind.METADATA).delete()
    if metadata != NotebookMetadata():
        job.items.create(kind=ImportItem.Kind.METADATA, content=msgspec.json.encode(metadata))


def load(job: Import) -> NotebookMetadata:
    item = job.items.filter(kind=ImportItem.Kind.METADATA).first()
    return decode_metadata(bytes(item.content)) if item else NotebookMetadata()


def discard_personal(job: Import) -> None:
    """For someone else's file: its owner is not "me", and "Player" does not mean them."""
    metadata, people = load(job), []
    for person in metadata.people:
        spellings = [each for each in person["spellings"] if each not in default_names()]
        if spellings or not person["me"]:
            people.append(person | {"spellings": spellings, "me": False})
    store(job, NotebookMetadata(people, metadata.groups))


def load_changes(job: Import) -> Changes:
    metadata, groups = load(job), []
    names_matches = metadata.groups or metadata.seats or metadata.dailies
    stored = _stored_matches(job) if names_matches else {}
    unsaved = job.matches.filter(category=Category.NEW, outcome="")
    new = set(unsaved.values_list("record_id", flat=True)) if names_matches else set()
    for source in metadata.groups:
        member = find_membership(job.notebook_id, source.id)
        if member is None:
            effect = GroupEffect.NEW_BESIDE_ORIGINAL if is_in_use(source.id) else GroupEffect.NEW
        elif not member.keeps:
            effect = GroupEffect.WATCHED
        elif new.isdisjoint(source.all_matches) and not any(find_missing(member, source, stored)):
            effect = GroupEffect.WHOLE
        else:
            effect = GroupEffect.FILLED_IN
        groups.append((source, effect))
    has_personal = (
        any(seat.match in new for seat in metadata.seats)
        or lacks_seats(job.notebook_id, metadata.seats, stored)
        or lacks_dailies(job.notebook_id, metadata.dailies)
    )
    return Changes(groups, adds_to_people(job.notebook_id, metadata.people), has_personal)


def restore(job: Import) -> dict[int, list[UUID]]:
    """Add what the notebook lacks, which can safely be repeated.

    Returns the matches that other notebooks have gained through its groups, by notebook.
    """
    notebook_id, metadata, changes = job.notebook_id, load(job), load_changes(job)
    assert notebook_id
    gained: defaultdict[int, list[UUID]] = defaultdict(list)
    stored = _stored_matches(job) if changes.changes_something else {}
    if changes.has_personal:
        seats, dailies = metadata.seats, metadata.dailies
        for start in range(0, len(seats), _SEATS_AT_ONCE):
            with checkpoint(job, restored_personal=True):
                restore_seats(notebook_id, seats[start : start + _SEATS_AT_ONCE], stored)
        for start in range(0, len(dailies), _DAYS_AT_ONCE):
            with checkpoint(job, restored_personal=True):
                restore_dailies(notebook_id, dailies[start : start + _DAYS_AT_ONCE], stored)
    if changes.changes_people_or_groups:
        with checkpoint(job, restored_groups=True):
            restore_people(notebook_id, metadata.people)
        for group in metadata.groups:
            group_id, added = restore_group(notebook_id, group, stored, partial(checkpoint, job))
            for member in Member.objects.filter(group=group_id).exclude(notebook=notebook_id):
                gained[member.notebook_id] += added
    if metadata.own_name or metadata.seats:
        with checkpoint(job):
            lock_people(notebook_id)
            adopt_name(notebook_id, metadata.own_name)
    return gained


def _stored_matches(job: Import) -> dict[str, UUID]:
    """The notebook's match for each of the file's. Of two that were both kept, it is the older."""
    held = set(Match.objects.held_by(job.notebook_id).values_list("pk", flat=True))
    rows = list(
        job.matches.exclude(record_id="").values_list("record_id", "existing_id", "saved_as")
    )
    found = (existing if existing in held else saved_as for _id, existing, saved_as in rows)
    named = zip(references(row[0] for row in rows), found, strict=True)
    return {reference: pk for reference, pk in named if pk and pk in held}
