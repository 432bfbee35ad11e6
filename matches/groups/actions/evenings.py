"""Starting, changing and ending an evening, and starting its matches."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.access.locks import lock_group
from matches.core.access.rate_limits import check_rate_limit
from matches.core.live.notifications import evening_topic, publish
from matches.core.people import set_attendees
from matches.core.storage.writing import RefusedError, RepeatedError
from matches.groups.evenings import EveningState, load_evening
from matches.models import Evening, Link, Match, Member
from matches.rules import HouseRules
from matches.sheet.actions.lifecycle import Plan, start_sheet


class EveningPlan(NamedTuple):
    people: Sequence[str]
    turns: str
    rules: HouseRules


class AlreadyStartedError(RefusedError):
    """What was to be started has been started on another phone."""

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
        state = load_evening(earlier)
        if not state.is_abandoned:
            raise AlreadyStartedError(_("This evening has been started on another phone."), earlier)
        _close(state)
    check_rate_limit("matches")
    _apply_plan(Evening(id=evening_id, group=group), plan)


def change_evening(evening: Evening, plan: EveningPlan) -> None:
    """Affects only later matches. Someone who leaves keeps their points."""
    with _locked_evening(evening) as state:
        _check_open(state)
        _apply_plan(state.evening, plan)


def start_match(
    member: Member,
    evening: Evening,
    match_id: UUID,
    players: Sequence[str],
    *,
    after: int,
    own_lot: bool,
) -> None:
    with _locked_evening(evening) as state:
        if any(match.pk == match_id for match in state.matches):
            raise RepeatedError
        _check_open(state)
        if running := state.running:
            raise AlreadyStartedError(_("This match has been started on another phone."), running)
        if after != len(state.matches):
            raise RefusedError(_("The evening has moved on. This is how it stands."))
        plan = Plan(players, 0 if own_lot else None, state.evening.rules)
        match = start_sheet(member.notebook, match_id, plan)
        Match.objects.filter(pk=match_id).update(group=evening.group_id, evening=evening)
        # The match is the group's, so its starter loses it on leaving.
        match.accesses.all().delete()


def end_evening(evening: Evening) -> None:
    with _locked_evening(evening) as state:
        if state.running and not state.is_abandoned:
            raise RefusedError(_("A match is still being played. Finish it or end it first."))
        if not state.is_over:
            _close(state)


def reopen_evening(evening: Evening) -> None:
    with _locked_evening(evening) as state:
        if Evening.objects.filter(group=evening.group_id, ended_at=None).exclude(pk=evening.pk):
            raise RefusedError(_("Another evening is under way. End that one first."))
        state.evening.ended_at = None
        state.evening.save()


def replace_evening_link(evening: Evening) -> None:
    with _locked_evening(evening) as state:
        Link.objects.filter(evening=state.evening).replace()


@contextmanager
def _locked_evening(evening: Evening) -> Iterator[EveningState]:
    with transaction.atomic():
        group = lock_group(evening.group_id)
        current = group.evenings.filter(pk=evening.pk).first()
        if current is None:
            raise RefusedError(_("This evening is over."))
        yield load_evening(current)
        publish(evening_topic(evening.pk))


def _check_open(state: EveningState) -> None:
    if state.is_over:
        raise RefusedError(_("This evening is over."))


def _apply_plan(evening: Evening, plan: EveningPlan) -> None:
    evening.turns, evening.house_rules = plan.turns, plan.rules.as_dict()
    evening.save()
    set_attendees(evening, plan.people)


def _close(state: EveningState) -> None:
    """Ends the evening, or deletes it if it has no match."""
    publish(evening_topic(state.evening.pk))
    evening = Evening.objects.filter(pk=state.evening.pk)
    if state.matches:
        evening.update(ended_at=timezone.now())
    else:
        evening.delete()
