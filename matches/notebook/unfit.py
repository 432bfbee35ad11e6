"""The values of an uploaded file that saving would leave out or shorten, for its preview."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext as _

from matches.core.people import PersonJson
from matches.groups.filed import Company, references
from matches.models import Upload
from matches.records import Flaw, RecordError
from matches.wording.faults import quoted
from matches.wording.records import explain_file

from .company import uploaded_company
from .uploads import UNFIT_SHOWN


class Unfit(NamedTuple):
    # The first few, each with its place in the file.
    causes: list[str]
    size: int

    @property
    def more(self) -> int:
        return self.size - len(self.causes)


def load_unfit(upload: Upload) -> Unfit:
    """In the active language."""
    size = upload.matches.aggregate(size=Sum("unfit_count"))["size"] or 0
    causes = list(islice(_in_matches(upload), UNFIT_SHOWN)) if size else []
    if (company := uploaded_company(upload)) != Company():
        held = list(
            upload.matches.exclude(record_id="").values_list("record_id", "glance__entries")
        )
        entries = dict(
            zip(references(row[0] for row in held), (row[1] for row in held), strict=True)
        )
        for key, cause, value in _in_company(company, entries):
            size += 1
            if len(causes) < UNFIT_SHOWN:
                causes.append(f"“{key}”: {cause % {'value': quoted(str(value))}}")
    return Unfit(causes, size)


def _in_matches(upload: Upload) -> Iterator[str]:
    has_several = "left_out" in upload.reading or upload.matches.filter(index__gt=0).exists()
    held = upload.matches.filter(unfit_count__gt=0)[:UNFIT_SHOWN]
    for index, values in held.values_list("index", "unfit"):
        for key, entry in values:
            error = RecordError(Flaw.KEY_MALFORMED, key=key)
            error.match, error.entry = index if has_several else None, entry
            yield explain_file(error)


def _in_company(company: Company, entries: Mapping[str, int]) -> Iterator[tuple[str, str, object]]:
    """The place, the cause and the value of each. `entries` counts those of each match by id."""
    absent = _("The file has no match “%(value)s” that could be read.")
    repeated = _("“%(value)s” comes more than once, and only the first counts.")
    seen: set[Hashable] = set()

    def is_repeat(*what: Hashable) -> bool:
        found = what in seen
        seen.add(what)
        return found

    def in_people(key: str, people: Sequence[PersonJson]) -> Iterator[tuple[str, str, object]]:
        for index, person in enumerate(people):
            for name in dict.fromkeys([person["name"], *person["spellings"]]):
                if is_repeat(key, "name", name):
                    yield f"{key}[{index}]", repeated, name
            if person["me"] and is_repeat(key, "me"):
                yield f"{key}[{index}]", repeated, "me"

    def in_match(key: str, list_name: str, match: str) -> Iterator[tuple[str, str, object]]:
        if match not in entries:
            yield key, absent, match
        elif is_repeat(list_name, match):
            yield key, repeated, match

    yield from in_people("people", company.people)
    for index, group in enumerate(company.groups):
        yield from in_people(f"groups[{index}].people", group.people)
        for match in group.all_matches:
            yield from in_match(f"groups[{index}]", "groups", match)
    no_entry = _("The match has no entry %(value)s.")
    for index, seat in enumerate(company.seats):
        key = f"seats[{index}]"
        yield from in_match(key, "seats", seat.match)
        for answer in seat.answers if seat.match in entries else ():
            if answer.entry >= entries[seat.match]:
                yield key, no_entry, answer.entry + 1
            elif is_repeat(key, answer.entry, answer.move):
                yield key, repeated, answer.choice
    no_day = _("There was no daily match on %(value)s.")
    for index, daily in enumerate(company.dailies):
        key = f"dailies[{index}]"
        if not daily.is_possible:
            yield key, no_day, daily.day
        elif is_repeat(daily.day):
            yield key, repeated, daily.day
        elif daily.match:
            yield from in_match(key, "dailies", daily.match)
