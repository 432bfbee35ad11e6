"""The one way to change a match: under its lock, once, and only as its sender saw it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.core.background.dispatcher import work_topic
from matches.core.live.notifications import (
    evening_topic,
    match_topic,
    publish,
    results_topic,
    rounds_topic,
)
from matches.models import Device, IdempotencyKey, Match, Role


class RefusedError(Exception):
    """Nothing was changed. The message says why, in the reader's language."""


class StaleError(RefusedError):
    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or _("The match had moved on, so nothing was changed. Here is how it stands now.")
        )


class RepeatedError(Exception):
    """This very write has already taken effect; to its sender that is success."""


class WriteConditions(NamedTuple):
    """A write takes effect once for its key, and only at the version that its sender saw."""

    idempotency_key: UUID
    expected_version: int | None
    # The digest of the sender's device, whose right to write is checked again under the lock.
    sender: str = ""


@dataclass
class Write:
    """A locked match. Fields changed on it are saved when the write ends."""

    match: Match
    # False for a change that must neither show in other browsers nor outdate their writes.
    bump_version: bool = True
    # Published along with the match's own.
    topics: list[str] = field(default_factory=list)
    was_over: bool = field(init=False)
    _before: dict[str, Any] = field(init=False)

    def __post_init__(self) -> None:
        self.was_over, self._before = self.match.is_over, vars(self.match).copy()

    def finish(self) -> None:
        match = self.match
        if self.bump_version:
            match.version += 1
            match.changed_at = timezone.now()
            self.topics.append(match_topic(match.pk))
        if evening_id := self._before["evening_id"]:
            self.topics.append(evening_topic(evening_id))
            if self.bump_version and (self.was_over or not match.evening_id):
                self.topics.append(rounds_topic(evening_id))
            elif self.bump_version and match.is_over:
                self.topics.append(results_topic(evening_id))
        if match.pk and match.kind == Match.Kind.TABLE and match.is_over != self.was_over:
            match.accesses.update(is_archived=match.is_over and not match.is_correspondence)
        if match.bot_is_due:
            self.topics.append(work_topic("bots"))
        now = vars(match)
        # A match that the write has deleted has no id.
        if match.pk and (changed := [key for key, was in self._before.items() if now[key] != was]):
            match.save(update_fields=changed)
        if self.topics:
            publish(*self.topics)


@contextmanager
def writing(
    match: UUID | Match, conditions: WriteConditions | None = None, *, any_version: bool = False
) -> Iterator[Write]:
    """Any exception undoes the whole write. Without `conditions`, the version is not checked.

    `any_version` is for a write that checks by itself that what it changes is untouched.
    In place of an id it takes a match that the running transaction has locked.
    """
    with transaction.atomic(savepoint=not isinstance(match, Match)):
        if not isinstance(match, Match):
            try:
                match = Match.objects.select_for_update().get(pk=match)
            except Match.DoesNotExist:
                raise RefusedError(_("This match has been deleted.")) from None
            if conditions and conditions.sender:
                _check_may_write(conditions.sender, match)
        if conditions:
            try:
                IdempotencyKey.objects.create(
                    match=match, key=conditions.idempotency_key, version=match.version
                )
            except IntegrityError:
                raise RepeatedError from None
            if conditions.expected_version != match.version and not any_version:
                raise StaleError
        write = Write(match)
        yield write
        if conditions and write.was_over and not match.is_over:
            _check_may_reopen(match)
        write.finish()


def _check_may_reopen(match: Match) -> None:
    """Nobody can sit at two tables. A round starts under the locks of its evening's matches."""
    if match.evening_id is None:
        return
    # A match of last week has the same people as tonight's tables.
    tonight = Q(evening__group=match.group_id, evening__ended_at=None)
    running = Match.objects.filter(
        Q(evening=match.evening_id) | tonight, group=match.group_id, status=Match.Status.RUNNING
    )
    if number := running.exclude(round=match.round_id).values_list("round__number").first():
        refusal = _(
            "Round %(number)s is being played, so this match cannot be reopened until it is over. "
            "To correct a deal’s tricks, tap its line."
        )
        raise RefusedError(refusal % {"number": number[0]})


def _check_may_write(digest: str, match: Match) -> None:
    """Answers as `require_access` would, had the request come a moment later."""
    notebook_id = Device.objects.filter(digest=digest).values_list("notebook", flat=True).first()
    found = Match.objects.with_role(notebook_id).filter(Q(role__isnull=False), pk=match.pk).first()
    if found is None:
        raise Http404
    if found.role == Role.WATCH:
        raise PermissionDenied(_("You are watching this match, and cannot change it."))
