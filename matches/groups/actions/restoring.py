"""Putting back a group from a file. Doing it again adds nothing, so it can resume anywhere."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db.models import Q

from matches.core.access.locks import lock_group, lock_matches
from matches.core.live.notifications import evening_topic, publish, rounds_topic
from matches.core.people import adds_to_people, restore_people, set_attendees
from matches.core.storage.writing import RefusedError
from matches.groups.copies import find_membership, original_id, redundant_copies
from matches.groups.earlier import addable_matches
from matches.groups.serialization import EveningJson, GroupJson
from matches.models import Evening, Group, Match, Member, Round
from matches.rules import HouseRules
from matches.rules.seats import SEATS

from .groups import MATCHES_AT_ONCE, GroupPlan, add_matches, create_group, delete_group

_EVENINGS_AT_ONCE = 10


class MissingParts(NamedTuple):
    """What a file has of a group, and the group lacks."""

    matches: list[UUID]
    # Each evening that is missing or lacks matches, with those.
    evenings: list[tuple[EveningJson, list[UUID]]]
    has_people: bool


def find_missing(member: Member, source: GroupJson, stored: Mapping[str, UUID]) -> MissingParts:
    """`stored` has the notebook's match for each reference. One that it lacks is passed over."""

    def among(references: Iterable[str], matches: set[UUID]) -> list[UUID]:
        return [stored[each] for each in references if stored.get(each) in matches]

    group, free = member.group, addable_matches(member.notebook_id)
    sheets = (
        each.filter(kind=Match.Kind.SHEET, evening=None) for each in (free, group.matches.all())
    )
    of_no_evening = {pk for each in sheets for pk in each.values_list("pk", flat=True)}
    known = {original_id(each) for each in group.evenings.only("group", "origin")}
    evenings = [(each, among(each.matches, of_no_evening)) for each in source.evenings]
    return MissingParts(
        among(source.all_matches, set(free.values_list("pk", flat=True))),
        [(each, its) for each, its in evenings if its or not (each.matches or each.id in known)],
        adds_to_people(group, source.people),
    )


def restore_group(
    notebook_id: int,
    source: GroupJson,
    stored: Mapping[str, UUID],
    checkpoint: Callable[[], AbstractContextManager[object]],
) -> tuple[UUID, list[UUID]]:
    """Create the group, or add what it lacks. Returns its id, and the matches that it lacked.

    `checkpoint` opens each transaction. It stops early if the notebook loses the right to write.
    """
    with checkpoint():
        rules = HouseRules.parse(source.rules)
        plan = GroupPlan(source.name, source.regulars, rules, source.listed)
        member = find_membership(notebook_id, source.id) or create_group(
            notebook_id, uuid4(), plan, origin=source.id
        )
    matches, evenings, has_people = find_missing(member, source, stored)
    with suppress(RefusedError):
        if has_people:
            with checkpoint():
                restore_people(_as_keeper(member), source.people)
        for start in range(0, len(matches), MATCHES_AT_ONCE):
            with checkpoint():
                _as_keeper(member)
                add_matches(member, matches[start : start + MATCHES_AT_ONCE])
        for start in range(0, len(evenings), _EVENINGS_AT_ONCE):
            with checkpoint():
                group = _as_keeper(member)
                for evening, its_matches in evenings[start : start + _EVENINGS_AT_ONCE]:
                    _restore_evening(group, evening, its_matches, stored)
    return member.group_id, matches


def delete_redundant_copy(notebook_id: int, copy_id: UUID) -> None:
    """Call in a transaction, after its duplicates are gone. Its other matches stay in the notebook.

    A copy with evenings of its own is kept, because their results would be lost.
    """
    with suppress(RefusedError):
        copy = lock_group(copy_id)
        if copy in redundant_copies(notebook_id):
            copy.evenings.filter(matches=None).delete()
            if not copy.evenings.exists():
                delete_group(copy_id)


def _as_keeper(member: Member) -> Group:
    group = lock_group(member.group_id)
    if not any(each.keeps for each in group.members.filter(pk=member.pk)):
        raise RefusedError
    return group


def _restore_evening(
    group: Group, source: EveningJson, match_ids: Sequence[UUID], stored: Mapping[str, UUID]
) -> None:
    """Create the evening or fill it in. An unfinished one is ended if another is under way."""
    evening = group.evenings.filter(Q(pk=source.id) | Q(origin=source.id)).first()
    if evening is None:
        must_end = not source.ended_at and group.evenings.filter(ended_at=None).exists()
        had_one_table_for_two = source.rounds is None and len(source.here) >= 2 * len(SEATS)
        evening = group.evenings.create(
            origin=source.id,
            turns=source.turns,
            tables=1 if had_one_table_for_two else source.tables,
            planned_rounds=source.planned_rounds,
            house_rules=source.rules,
            started_at=source.started_at,
            ended_at=source.started_at if must_end else source.ended_at,
        )
        set_attendees(evening, source.here)
    else:
        publish(evening_topic(evening.pk), rounds_topic(evening.pk))
    free = group.matches.filter(pk__in=match_ids, evening=None)
    lock_matches(free)
    _restore_rounds(
        evening, source, {each.pk: each for each in free.prefetch_related("seats")}, stored
    )


def _restore_rounds(
    evening: Evening, source: EveningJson, free: dict[UUID, Match], stored: Mapping[str, UUID]
) -> None:
    """Puts each match at its table. One with none, or whose table is taken, gets a new round."""
    rounds = {each.number: each for each in evening.rounds.all()}
    known, placed = set(rounds), []
    seated = Match.objects.filter(round__evening=evening).exclude(pk__in=free)
    holders = {(match.round_id, match.table_number): match for match in seated}
    taken = {table for table, match in holders.items() if match.evening_id}

    def place(match: Match, its_round: Round, table_number: int) -> None:
        match.evening, match.round, match.table_number = evening, its_round, table_number
        placed.append(match)

    for number, each in enumerate(source.rounds or (), 1):
        its_round = rounds.get(number) or Round(
            evening=evening, number=number, sitting_out=each.sitting_out
        )
        for table_number, reference in enumerate(each.tables, 1):
            match_id = stored.get(reference or "")
            if match_id in free and (its_round.pk, table_number) not in taken:
                place(free.pop(match_id), its_round, table_number)
                rounds[number] = its_round
    in_order = sorted(free.values(), key=lambda match: (match.started_at, match.pk))
    for number, match in enumerate(in_order, max(rounds, default=0) + 1):
        sitting_out = [name for name in source.here if name not in match.names]
        rounds[number] = Round(evening=evening, number=number, sitting_out=sitting_out)
        place(match, rounds[number], 1)
    # A match that was taken out loses its table to its copy from the file.
    tables = [(match.round_id, match.table_number) for match in placed]
    displaced = Match.objects.filter(
        pk__in=[holders[each].pk for each in tables if each in holders]
    )
    displaced.update(former_evening=None, round=None, table_number=None)
    Round.objects.bulk_create(each for number, each in rounds.items() if number not in known)
    Match.objects.bulk_update(placed, ["evening", "round", "table_number"], batch_size=100)
