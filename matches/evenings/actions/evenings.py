"""Starting, changing and ending an evening."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.access.locks import lock_group, lock_matches
from matches.core.access.rate_limits import check_rate_limit
from matches.core.live.notifications import evening_topic, match_topic, publish, rounds_topic
from matches.core.people import set_attendees, set_regulars
from matches.core.storage.writing import RefusedError, RepeatedError
from matches.evenings.state import EveningState, load_evening
from matches.models import Access, Evening, Group, Link, Match, Notebook, Role
from matches.models.group import MOST_REGULARS
from matches.rules import HouseRules


class EveningPlan(NamedTuple):
    people: Sequence[str]
    rules: HouseRules
    turns: str = Evening.Turns.EVEN
    tables: int | None = None
    planned_rounds: int | None = None


class AlreadyStartedError(RefusedError):
    """What was to be started has been started on another device."""

    def __init__(self, message: str, started: Evening | Match) -> None:
        super().__init__(message)
        self.started = started


@transaction.atomic
def start_evening(group_id: UUID, evening_id: UUID, plan: EveningPlan) -> None:
    """Ends the previous evening if it is abandoned, and refuses if that is still going on."""
    group = lock_group(group_id)
    if group.evenings.filter(pk=evening_id).exists():
        raise RepeatedError
    if earlier := group.evenings.filter(ended_at=None).first():
        with locked_evening(earlier) as state:
            if not state.is_abandoned:
                message = _("This evening has been started on another device.")
                raise AlreadyStartedError(message, earlier)
            _close(state)
    check_rate_limit("matches")
    _apply_plan(Evening(id=evening_id, group=group), plan)


@transaction.atomic
def start_without_group(notebook: Notebook, evening_id: UUID, plan: EveningPlan) -> None:
    """The evening gets an unlisted group with the same id, which holds its people and rights."""
    group = Group(id=evening_id, name=_("Batak evening"), is_listed=False)
    try:
        group.save(force_insert=True)
    except IntegrityError:
        raise RepeatedError from None
    group.members.create(notebook=notebook, role=Role.KEEP, is_host=True)
    start_evening(group.pk, evening_id, plan)


def keep_as_group(evening: Evening, name: str) -> None:
    with locked_evening(evening) as state:
        group = state.evening.group
        if group.is_listed and group.name != name:
            raise RefusedError(_("They are a group already: %(name)s.") % {"name": group.name})
        group.name, group.is_listed = name, True
        group.save()


def change_evening(evening: Evening, plan: EveningPlan) -> None:
    """Affects only later rounds. Someone who leaves keeps their points."""
    with locked_evening(evening) as state:
        check_open(state)
        _apply_plan(state.evening, plan)


def end_evening(evening: Evening) -> None:
    with locked_evening(evening) as state:
        if state.running and not state.is_abandoned:
            raise RefusedError(_("A match is still being played. Finish it or end it first."))
        if not state.is_over:
            _close(state)
        group = state.evening.group
        if not (group.is_listed or group.evenings.exists() or group.matches.exists()):
            group.delete()


def reopen_evening(evening: Evening) -> None:
    with locked_evening(evening) as state:
        if Evening.objects.filter(group=evening.group_id, ended_at=None).exclude(pk=evening.pk):
            raise RefusedError(_("Another evening is under way. End that one first."))
        state.evening.ended_at = None
        state.evening.save()
        refresh_sheets(state)


def replace_link(evening: Evening, role: Role, *, remove_guests: bool) -> None:
    """Guests stay unless `remove_guests`, which also takes their sheets from them."""
    with locked_evening(evening) as state:
        Link.objects.filter(evening=state.evening, role=role).replace()
        if remove_guests:
            state.evening.guests.all().delete()


@contextmanager
def locked_evening(evening: Evening) -> Iterator[EveningState]:
    """A transaction that has locked the evening's group and matches, and updates its pages."""
    with transaction.atomic():
        group = lock_group(evening.group_id)
        current = group.evenings.filter(pk=evening.pk).first()
        if current is None:
            raise RefusedError(_("This evening is over."))
        lock_matches(Match.objects.filter(evening=current))
        yield load_evening(current)
        publish(evening_topic(evening.pk), rounds_topic(evening.pk))


def check_open(state: EveningState) -> None:
    if state.is_over:
        raise RefusedError(_("This evening is over."))


def end_guests_scorekeeping(state: EveningState) -> None:
    """Guests go on watching the sheets that they have kept so far."""
    Access.objects.filter(guest__evening=state.evening).update(role=Role.WATCH)
    refresh_sheets(state)


def refresh_sheets(state: EveningState) -> None:
    """Has open sheets drawn again, since a finished one says where its guest plays next."""
    Match.objects.filter(evening=state.evening).update(version=F("version") + 1)
    # Finished sheets listen to the evening's rounds.
    if state.running:
        publish(*(match_topic(table.match.pk) for table in state.running))


def _apply_plan(evening: Evening, plan: EveningPlan) -> None:
    evening.turns, evening.house_rules = plan.turns, plan.rules.as_dict()
    evening.tables, evening.planned_rounds = plan.tables, plan.planned_rounds
    evening.save()
    # The next evening starts from the group's game.
    Group.objects.filter(pk=evening.group_id).update(house_rules=evening.house_rules)
    set_attendees(evening, plan.people)
    if not evening.group.is_listed:
        # Whoever has played stays one of its people, but a mistyped name does not.
        state = load_evening(Evening.objects.get(pk=evening.pk))
        played = [name for table in state.tables for name in table.played.people]
        set_regulars(evening.group, list(dict.fromkeys([*state.here, *played]))[:MOST_REGULARS])


def _close(state: EveningState) -> None:
    """Ends the evening, or deletes it if it has no match."""
    evening = Evening.objects.filter(pk=state.evening.pk)
    if state.matches:
        evening.update(ended_at=timezone.now())
        end_guests_scorekeeping(state)
    else:
        evening.delete()
