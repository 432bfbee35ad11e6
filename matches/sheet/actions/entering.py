"""Keeping score: the next step, taking it back, and a stretch copied from paper."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from matches.core.storage.writing import RefusedError, StaleError, WriteConditions, writing
from matches.models import Match
from matches.rules import Line, Passes
from matches.rules.seats import SEATS
from matches.sheet.steps import Step, line_key

from .correcting import rearrange
from .draft import PAS, Draft, DraftDeal
from .totals import agreeing_on_totals


class AlreadySavedError(RefusedError):
    """Another keeper has entered the very same. To this one that is success."""

    def __init__(self) -> None:
        super().__init__(
            _("Another phone has just saved the same, so it is on the sheet only once.")
        )


class EndedError(RefusedError):
    def __init__(self) -> None:
        super().__init__(_("This match was ended early. Reopen it to go on."))


class Paper(NamedTuple):
    steps: Sequence[Step]
    first_announcer: int
    keep_scores: bool
    reopen: bool


def enter(
    match_id: UUID,
    conditions: WriteConditions,
    step: Step,
    *,
    reopen: bool = False,
    insist: bool = False,
) -> None:
    """Goes through if the step's deal stands as its sender saw it, whatever else has changed.

    `insist` comes from pages of version 1.0, which name the whole sheet by its version.
    """
    with _drafting(match_id, conditions, step) as draft:
        deal = draft.deal(step.number)
        up_to_date = conditions.expected_version == draft.match.version
        if insist and up_to_date:
            step = step._replace(seen=line_key(deal.line, step.seat_ids))
        if step.line == PAS and step.passes is None:
            step = step._replace(passes=_passes_seen(draft, deal, up_to_date=up_to_date))
        if step.is_on(deal.line, len(deal.passes)):
            raise AlreadySavedError
        _go_on(draft.match, reopen=reopen)
        draft.check_reached(step.number)
        if not step.fits(deal.line):
            raise StaleError(_("Another phone has changed this deal."))
        deal.take(step.line)
        draft.save()


def _passes_seen(draft: Draft, deal: DraftDeal, *, up_to_date: bool) -> int:
    """For a pas that does not say how many came before it."""
    if not deal.passes or draft.standings.rules.passes is not Passes.UNLIMITED:
        return 0
    if not up_to_date:
        raise StaleError
    return len(deal.passes)


def undo(
    match_id: UUID,
    conditions: WriteConditions,
    step: Step | None,
    note: str = "",
    *,
    reopen: bool = False,
) -> Step:
    """Take back `step`, if it is still the sheet's last. Its `note` is the one that goes with it.

    Pages of version 1.0 name no step, and are trusted only at the current version.
    """
    with _drafting(match_id, conditions, step) as draft:
        last = draft.last_step
        if step is None or (step.line == PAS and step.passes is None):
            if conditions.expected_version != draft.match.version:
                raise StaleError
        elif not step.repeats(last) or (not step.line.tricks and note != draft.last_note):
            raise StaleError(_("Nothing was taken back: the sheet had changed in the meantime."))
        _go_on(draft.match, reopen=reopen)
        if last is None:
            raise RefusedError(_("There is nothing to undo."))
        deal = draft.deal(last.number)
        if last.line.tricks:
            deal.write(Line(last.line.announcement))
        else:
            deal.remove_last()
        draft.save()
    return last


def copy_from_paper(
    match_id: UUID, conditions: WriteConditions, paper: Paper, agreed: str | None
) -> None:
    """Several deals at once. They were weighed against the sheet at the ticket's version."""
    with writing(match_id, conditions) as write, agreeing_on_totals(write.match, agreed):
        match = write.match
        _go_on(match, reopen=paper.reopen)
        if paper.first_announcer != match.first_announcer:
            first, keep_scores = paper.first_announcer, paper.keep_scores
            rearrange(match, SEATS, first, match.rules, keep_scores=keep_scores)
        draft = Draft(match)
        for step in paper.steps:
            draft.deal(step.number).take(step.line)
        draft.save()


@contextmanager
def _drafting(match_id: UUID, conditions: WriteConditions, step: Step | None) -> Iterator[Draft]:
    with writing(match_id, conditions, any_version=True) as write:
        draft = Draft(write.match)
        # The step was read before the lock, and the seats may have changed places since.
        if step and step.seat_ids != draft.seat_ids:
            raise StaleError
        yield draft


def _go_on(match: Match, *, reopen: bool) -> None:
    if match.status == Match.Status.ENDED_EARLY:
        if not reopen:
            raise EndedError
        match.status = Match.Status.RUNNING
