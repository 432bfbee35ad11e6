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
from matches.sheet.steps import Step, rulings_key

from .correcting import rearrange
from .draft import PAS, Draft
from .totals import confirming_total_changes


class AlreadySavedError(RefusedError):
    """Another keeper has already saved the same step. The view treats this as success."""

    def __init__(self, step: Step) -> None:
        super().__init__(
            _("That is noted already, and counts once in a deal.")
            if step.ruling
            else _("Another device has just saved the same, so it is on the sheet only once.")
        )


class EndedError(RefusedError):
    def __init__(self) -> None:
        super().__init__(_("This match was ended early. Reopen it to go on."))


class Paper(NamedTuple):
    steps: Sequence[Step]
    first_announcer: int
    keep_scores: bool
    reopen: bool


def enter(match_id: UUID, conditions: WriteConditions, step: Step, *, reopen: bool = False) -> None:
    """Save the step if its deal stands as its sender saw it, whatever else has changed."""
    with _drafting(match_id, conditions, step) as draft:
        deal = draft.deal(step.number)
        may_pass_again = deal.passes and draft.standings.rules.passes is Passes.UNLIMITED
        if step.line == PAS and step.passes is None and may_pass_again:
            # Without a count, only the sender can say whether this is the saved pas or another.
            raise StaleError
        if step.is_already_saved(deal.line, len(deal.passes), deal.rulings):
            raise AlreadySavedError(step)
        _reopen_if_ended(draft.match, reopen=reopen)
        draft.check_reached(step.number)
        if not step.fits(deal.line):
            raise StaleError(_("Another device has changed this deal."))
        if step.ruling:
            deal.add_ruling(step.ruling, step.line)
        else:
            deal.take(step.line)
        draft.save()


def undo(
    match_id: UUID,
    conditions: WriteConditions,
    step: Step | None,
    note: str = "",
    *,
    rulings: str = "",
    reopen: bool = False,
) -> Step:
    """Take back `step` and return it, if it is still the sheet's last and still has this `note`.

    `None` says that the sender saw an empty sheet. A misdeal takes back the call together with
    its rulings, if `rulings` is their key.
    """
    with _drafting(match_id, conditions, step) as draft:
        last = draft.last_step
        is_misdeal = step and not step.ruling
        if last and is_misdeal and rulings == rulings_key(draft.last_rulings, draft.seat_ids):
            last = last._replace(ruling=None)
        is_as_seen = step.repeats(last) if step else last is None
        drops_note = step and not step.line.tricks and not step.ruling
        if not is_as_seen or (drops_note and note != draft.last_note):
            raise StaleError(_("Nothing was taken back: the sheet had changed in the meantime."))
        _reopen_if_ended(draft.match, reopen=reopen)
        if last is None:
            raise RefusedError(_("There is nothing to undo."))
        deal = draft.deal(last.number)
        if last.line.tricks:
            deal.write(Line(last.line.announcement))
        elif last.ruling:
            deal.write(last.line, deal.rulings[:-1])
        else:
            deal.remove_last()
        draft.save()
    return last


def copy_from_paper(match_id: UUID, conditions: WriteConditions, paper: Paper, agreed: str) -> None:
    """Save several deals at once. The form has merged them with the expected version."""
    with writing(match_id, conditions) as write, confirming_total_changes(write.match, agreed):
        match = write.match
        _reopen_if_ended(match, reopen=paper.reopen)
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


def _reopen_if_ended(match: Match, *, reopen: bool) -> None:
    if match.status == Match.Status.ENDED_EARLY:
        if not reopen:
            raise EndedError
        match.status = Match.Status.RUNNING
