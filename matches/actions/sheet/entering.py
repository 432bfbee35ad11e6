"""Keeping score: the next step, taking it back, and a stretch copied from paper."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from matches.actions.ledger import Kept, load_entries, store_entries
from matches.actions.writing import RefusedError, StaleError, Ticket, writing
from matches.models import Match
from matches.rules import Announcement, Line, Standings
from matches.rules.replay import Played
from matches.rules.standings import Row

from .draft import PAS, Draft, PlayedWithCardsError


class Step(NamedTuple):
    """An announcement, with or without its tricks.

    It names its deal, so that one which waited on a phone can never land in another.
    """

    number: int
    line: Line

    def is_on(self, standings: Standings) -> bool:
        """Whether the sheet says this already."""
        announcement, tricks = self.line
        if self.line == PAS and announcement in standings.remaining(
            standings.announcer_of(self.number)
        ):
            return False
        return any(
            (row.number, row.announcement) == (self.number, announcement)
            and tricks in (None, row.tricks)
            for row in standings.rows
        )


def enter(match_id: UUID, ticket: Ticket, step: Step, *, insist: bool = False) -> None:
    """With `insist`, the step corrects what another keeper wrote for its deal."""
    with writing(match_id, ticket) as write:
        _check_not_ended(write.match)
        draft = Draft(write.match)
        standings = draft.standings
        if step.number > standings.number:
            raise RefusedError(
                _("Deal %(number)s has to be entered first.") % {"number": standings.number}
            )
        deal = draft.deal(step.number)
        awaits_these_tricks = step.line.tricks and deal.line == Line(step.line.announcement)
        if deal.line and not awaits_these_tricks:
            if not insist:
                raise StaleError
            if step.line == PAS:
                deal.set_passes(len(deal.passes) + 1)
            else:
                deal.cross_out(step.line._replace(tricks=step.line.tricks or deal.line.tricks))
        elif step.line == PAS:
            deal.passes.append(Kept(PAS))
        else:
            deal.write(step.line)
        draft.save()


def undo(match_id: UUID, ticket: Ticket) -> Row:
    """Take back the last tricks, or else the last announcement. Returns the row as it was."""
    with writing(match_id, ticket) as write:
        _check_not_ended(write.match)
        kept = load_entries(write.match)
        if not kept:
            raise RefusedError(_("There is nothing to undo."))
        row = write.match.load_standings().rows[-1]
        last = kept.pop()
        if isinstance(last.entry, Played):
            raise PlayedWithCardsError(row.number)
        start = len(kept)
        if row.tricks:
            kept.append(last._replace(entry=Line(row.announcement)))
        store_entries(write.match, kept, start=start)
    return row


def copy_from_paper(match_id: UUID, ticket: Ticket, steps: Sequence[Step]) -> None:
    """Add several deals at once. The first takes the place of one that is being played."""
    with writing(match_id, ticket) as write:
        _check_not_ended(write.match)
        draft = Draft(write.match)
        for number, line in steps:
            if line.announcement is Announcement.PAS:
                draft.deal(number).passes.append(Kept(line))
            else:
                draft.deal(number).write(line)
        draft.save()


def _check_not_ended(match: Match) -> None:
    if match.status == Match.Status.ENDED_EARLY:
        raise RefusedError(_("This match was ended early. Reopen it to go on."))
