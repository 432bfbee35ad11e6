"""What a notebook's file holds after its matches, and what saving that would do."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple
from uuid import UUID

import msgspec

from matches.core.people import adds_to_people, people_as_json
from matches.daily.filed import file_dailies, lacks_dailies
from matches.groups.filed import Company, FiledGroup, decode_company, references
from matches.groups.filing import file_group, filed_id, missing_from, place_in, places_of
from matches.models import Match, Notebook, Upload, UploadedCompany
from matches.practice.filed import file_seats, lacks_seats

from .planning import Group


class Fate(Enum):
    NEW = auto()
    FILLED_IN = auto()
    WHOLE = auto()
    WATCHED = auto()


class Arrival(NamedTuple):
    """A group in a preview."""

    group: FiledGroup
    fate: Fate


class CompanyNews(NamedTuple):
    arrivals: list[Arrival]
    has_people: bool
    # Seats, puzzles' answers or daily matches that the notebook lacks.
    has_personal: bool

    @property
    def changes_something(self) -> bool:
        return self.has_personal or self.changes_people_or_groups

    @property
    def changes_people_or_groups(self) -> bool:
        return self.has_people or any(a.fate in (Fate.NEW, Fate.FILLED_IN) for a in self.arrivals)


def company_of(notebook_id: int | None, record_ids: Mapping[UUID, str]) -> Company:
    """`record_ids` has the id in the file of each match that was written, in their order."""
    notebook = Notebook.objects.filter(pk__in=[notebook_id]).first()
    if notebook is None:
        return Company()
    places, seated = (
        list(places_of(notebook_id)),
        notebook.accesses.exclude(seat=None, restored_seat=None),
    )
    named = dict(zip(record_ids, references(record_ids.values()), strict=True))
    groups: dict[UUID, FiledGroup] = {}
    for member in places:
        filed = file_group(member.group, named)
        # A copy that is kept beside its group comes back beside it.
        filed.id = member.group_id if filed_id(member.group) in groups else filed.id
        groups[filed.id] = filed
    return Company(
        people_as_json(notebook_id),
        [groups[each] for each in sorted(groups)],
        notebook.own_name,
        file_seats(seated, named),
        file_dailies(notebook_id, named),
    )


def uploaded_company(upload: Upload) -> Company:
    held = UploadedCompany.objects.filter(upload=upload).first()
    return decode_company(bytes(held.data)) if held else Company()


def discard_personal(upload: Upload) -> None:
    company = uploaded_company(upload)
    data = msgspec.json.encode(Company(company.people, company.groups))
    UploadedCompany.objects.filter(upload=upload).update(data=data)


def stored_as(upload: Upload) -> dict[str, UUID]:
    """The notebook's match for each of the file's: of two that were both kept, the older."""
    held = set(Match.objects.held_by(upload.notebook_id).values_list("pk", flat=True))
    rows = [row for row in upload.matches.values_list("record_id", "twin_id", "saved_as") if row[0]]
    found = (twin_id if twin_id in held else saved_as for _id, twin_id, saved_as in rows)
    named = zip(references(row[0] for row in rows), found, strict=True)
    return {reference: pk for reference, pk in named if pk and pk in held}


def load_news(upload: Upload) -> CompanyNews:
    company, arrivals = uploaded_company(upload), []
    names_matches = company.groups or company.seats or company.dailies
    stored = stored_as(upload) if names_matches else {}
    unsaved = upload.matches.filter(group=Group.NEW, outcome="")
    new = set(unsaved.values_list("record_id", flat=True)) if names_matches else set()
    for filed in company.groups:
        member = place_in(upload.notebook_id, filed.id)
        if member is None or not member.keeps:
            fate = Fate.WATCHED if member else Fate.NEW
        elif new.isdisjoint(filed.all_matches) and not any(missing_from(member, filed, stored)):
            fate = Fate.WHOLE
        else:
            fate = Fate.FILLED_IN
        arrivals.append(Arrival(filed, fate))
    has_personal = (
        any(seat.match in new for seat in company.seats)
        or lacks_seats(upload.notebook_id, company.seats, stored)
        or lacks_dailies(upload.notebook_id, company.dailies)
    )
    return CompanyNews(arrivals, adds_to_people(upload.notebook_id, company.people), has_personal)
