"""The format of the rest of a notebook's file: people, groups and personal data."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Sized
from datetime import UTC, datetime
from uuid import UUID

import msgspec
from msgspec import Struct

from matches.core.people import PersonJson, people_as_json
from matches.daily.serialization import DailyJson
from matches.models import Evening, Group, Round
from matches.models.evening import MOST_AT_AN_EVENING, MOST_PLANNED_ROUNDS, MOST_TABLES
from matches.models.group import MAX_GROUP_NAME_LENGTH, MOST_REGULARS
from matches.practice.serialization import SeatJson, check_choice
from matches.records import Flaw, RecordError, clean_note
from matches.records.errors import located
from matches.records.extras import YEARS, is_one_line
from matches.records.limits import (
    MAX_EVENINGS,
    MAX_GROUPS,
    MAX_MATCHES,
    MAX_METADATA_BYTES,
    MAX_SPELLINGS,
    MEGABYTE,
)
from matches.rules import Fault, HouseRules
from matches.rules.names import clean_name

from .copies import original_id

Rules = dict[str, str | int | bool]

# msgspec says what it could not read, and where, only in its message.
_PLACE = re.compile(r" - at `\$\.?(.*)`$")
_MISSING = re.compile(r"Object missing required field `(\w+)`")


class RoundJson(Struct):
    # Each table's match, or null for one that is not in the file.
    tables: list[str | None]
    sitting_out: list[str]


class EveningJson(Struct):
    id: UUID
    started_at: datetime
    ended_at: datetime | None
    turns: Evening.Turns
    rules: Rules
    here: list[str]
    matches: list[str]
    tables: int | None = None
    planned_rounds: int | None = None
    # Null in a file from before there were rounds.
    rounds: list[RoundJson] | None = None


class GroupJson(Struct):
    id: UUID
    name: str
    rules: Rules
    regulars: list[str]
    people: list[PersonJson]
    # The matches that belong to no evening.
    matches: list[str]
    evenings: list[EveningJson]
    listed: bool = True

    @property
    def all_matches(self) -> list[str]:
        return [*self.matches, *(each for evening in self.evenings for each in evening.matches)]


class NotebookMetadata(Struct, omit_defaults=True):
    people: list[PersonJson] = []
    groups: list[GroupJson] = []
    own_name: str = ""
    seats: list[SeatJson] = []
    dailies: list[DailyJson] = []


def references(record_ids: Iterable[str]) -> list[str]:
    """How a group names each of a file's matches. "Keep both" leaves two with one id."""
    seen: Counter[str] = Counter()
    names = []
    for each in record_ids:
        seen[each] += 1
        names.append(each if seen[each] == 1 else f"{each}#{seen[each]}")
    return names


def serialize_group(group: Group, references: Mapping[UUID, str]) -> GroupJson:
    """The group for a file. It names only the matches in `references`, in their order."""
    rows = group.matches.values_list("pk", "evening", "round", "table_number")
    places = {row[0]: row[1:] for row in rows}
    tables: defaultdict[UUID, dict[int, str]] = defaultdict(dict)
    matches: defaultdict[UUID | None, list[str]] = defaultdict(list)
    here = defaultdict(list)
    for match_id, reference in references.items():
        if match_id in places:
            evening_id, round_id, table_number = places[match_id]
            matches[evening_id].append(reference)
            if evening_id and round_id and table_number:
                tables[round_id][table_number] = reference
    rounds = defaultdict(list)
    for each in Round.objects.filter(evening__group=group):
        numbers = range(1, max(tables[each.pk], default=0) + 1)
        its_tables = list(map(tables[each.pk].get, numbers))
        rounds[each.evening_id].append(RoundJson(its_tables, each.sitting_out))
    attendees = group.players.exclude(evenings=None)
    for evening, name in attendees.values_list("evenings", "name"):
        here[evening].append(name)
    evenings = [
        EveningJson(
            original_id(each),
            each.started_at,
            each.ended_at,
            Evening.Turns(each.turns),
            each.house_rules,
            here[each.pk],
            matches[each.pk],
            each.tables,
            each.planned_rounds,
            rounds[each.pk],
        )
        for each in group.evenings.all()
    ]
    return GroupJson(
        original_id(group),
        group.name,
        group.house_rules,
        [regular.name for regular in group.players.filter(is_regular=True)],
        people_as_json(group),
        matches[None],
        sorted(evenings, key=lambda each: (each.started_at, each.id)),
        group.is_listed,
    )


def decode_metadata(data: bytes) -> NotebookMetadata:
    """Decode it, checking only the types. Raises a `RecordError` with the place of a wrong one."""
    try:
        return msgspec.json.decode(data, type=NotebookMetadata)
    except msgspec.DecodeError as error:
        place, missing = _PLACE.search(str(error)), _MISSING.match(str(error))
        with located(key=place[1] if place else None):
            if missing:
                raise RecordError(Flaw.KEY_MISSING, key=missing[1]) from None
            raise RecordError(Flaw.VALUE_MALFORMED) from None


def read_metadata(data: bytes) -> NotebookMetadata:
    """Decode and validate it, and clean its names. Raises a `RecordError` for the first fault."""
    if len(data) > MAX_METADATA_BYTES:
        raise RecordError(Flaw.COMPANY_TOO_LARGE, limit=MAX_METADATA_BYTES // MEGABYTE)
    metadata = decode_metadata(data)
    _clean_people(metadata.people, "people")
    _limit(metadata.groups, MAX_GROUPS, "groups")
    _limit([e for group in metadata.groups for e in group.evenings], MAX_EVENINGS, "evenings")
    _limit([m for group in metadata.groups for m in group.all_matches], MAX_MATCHES, "matches")
    rounds = [r for group in metadata.groups for e in group.evenings for r in e.rounds or ()]
    _limit(rounds, MAX_MATCHES, "rounds")
    _refuse_repeats(metadata.groups, "groups")
    for index, group in enumerate(metadata.groups):
        _clean_group(group, f"groups[{index}]")
    with located(key="own_name"):
        metadata.own_name = metadata.own_name and clean_name(metadata.own_name)
    _limit(metadata.dailies, MAX_MATCHES, "dailies")
    _limit(metadata.seats, MAX_MATCHES, "seats")
    for index, seat in enumerate(metadata.seats):
        for number, answer in enumerate(seat.answers):
            key = f"seats[{index}].answers[{number}]"
            answer.given_at = _time(answer.given_at, f"{key}.given_at")
            with located(key=f"{key}.choice"):
                answer.choice = check_choice(answer.choice)
    return metadata


def _clean_group(group: GroupJson, key: str) -> None:
    with located(key=f"{key}.name"):
        if not 0 < len(clean_note(group.name)) <= MAX_GROUP_NAME_LENGTH:
            raise RecordError(Flaw.GROUP_NAME, limit=MAX_GROUP_NAME_LENGTH)
        if not is_one_line(group.name):
            raise RecordError(Fault.NAME_UNPRINTABLE)
    group.name = clean_note(group.name)
    group.rules = _rules(group.rules, f"{key}.rules")
    group.regulars = _names(group.regulars, MOST_REGULARS, f"{key}.regulars")
    _clean_people(group.people, f"{key}.people")
    _refuse_repeats(group.evenings, f"{key}.evenings")
    for index, evening in enumerate(group.evenings):
        its = f"{key}.evenings[{index}]"
        evening.started_at = _time(evening.started_at, f"{its}.started_at")
        evening.ended_at = evening.ended_at and _time(evening.ended_at, f"{its}.ended_at")
        evening.rules = _rules(evening.rules, f"{its}.rules")
        evening.here = _names(evening.here, MOST_AT_AN_EVENING, f"{its}.here")
        _check_count(evening.tables, MOST_TABLES, f"{its}.tables")
        _check_count(evening.planned_rounds, MOST_PLANNED_ROUNDS, f"{its}.planned_rounds")
        for number, each in enumerate(evening.rounds or ()):
            _limit(each.tables, MOST_TABLES, f"{its}.rounds[{number}].tables")
            key_of_names = f"{its}.rounds[{number}].sitting_out"
            each.sitting_out = _names(each.sitting_out, MOST_AT_AN_EVENING, key_of_names)


def _check_count(count: int | None, most: int, key: str) -> None:
    if count is not None and not 1 <= count <= most:
        with located(key=key):
            raise RecordError(Flaw.VALUE_MALFORMED)


def _clean_people(people: Sequence[PersonJson], key: str) -> None:
    _limit([each for p in people for each in (p["name"], *p["spellings"])], MAX_SPELLINGS, key)
    for index, person in enumerate(people):
        with located(key=f"{key}[{index}]"):
            person["name"] = clean_name(person["name"])
            person["spellings"] = list(map(clean_name, person["spellings"]))


def _names(names: Sequence[str], most: int, key: str) -> list[str]:
    _limit(names, most, key)
    with located(key=key):
        return list(dict.fromkeys(map(clean_name, names)))


def _rules(rules: Rules, key: str) -> Rules:
    with located(key=key):
        return HouseRules.parse(rules).as_dict()


def _time(time: datetime, key: str) -> datetime:
    if time.tzinfo is None or time.year not in YEARS:
        with located(key=key):
            raise RecordError(Flaw.VALUE_MALFORMED)
    return time.astimezone(UTC)


def _limit(items: Sized, most: int, key: str) -> None:
    if len(items) > most:
        with located(key=key):
            raise RecordError(Flaw.TOO_MANY_ITEMS, limit=most)


def _refuse_repeats(items: Sequence[GroupJson | EveningJson], key: str) -> None:
    for repeated, count in Counter(each.id for each in items).most_common(1):
        if count > 1:
            with located(key=key):
                raise RecordError(Flaw.ID_REPEATED, id=repeated)
