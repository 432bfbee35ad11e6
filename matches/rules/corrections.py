"""Rules for correcting a deal that is already on a sheet."""

from collections.abc import Sequence

from .announcements import Announcement
from .house import Passes
from .seats import BySeat, by_seat
from .standings import TRICKS_IN_DEAL, Entitlement, Line, Row, Standings, draws_ahead


def possible_scores(target: int, announcement: Announcement | None = None) -> list[int]:
    """The score for each number of tricks, from none to all."""
    sign = announcement.sign if announcement else 1
    return [sign * (tricks - target) for tricks in range(TRICKS_IN_DEAL + 1)]


def tricks_behind(score: int, target: int, announcement: Announcement) -> int:
    return target + announcement.sign * score


def retargeted(
    scores: Sequence[int], targets: Sequence[int], announcement: Announcement
) -> BySeat[int]:
    """The tricks that give these scores. They may be impossible."""
    return by_seat(tricks_behind(*each, announcement) for each in zip(scores, targets, strict=True))


def contract_in(standings: Standings, number: int) -> Line | None:
    lines = (Line(row.announcement, row.tricks) for row in standings.rows if row.number == number)
    return next((line for line in lines if line.announcement is not Announcement.PAS), None)


def passes_in(standings: Standings, number: int) -> int:
    said = [row.announcement for row in standings.rows if row.number == number]
    return said.count(Announcement.PAS)


def without_open_deal(standings: Standings) -> Standings:
    """As before the announcement that is waiting for its tricks, if there is one."""
    return standings.with_lines(standings.lines[:-1]) if standings.contract else standings


def clashing_row(standings: Standings, number: int, announcement: Announcement) -> Row | None:
    """The other deal in which this deal's announcer has spent the announcement."""
    rules = standings.rules
    if rules.passes is Passes.UNLIMITED if announcement is Announcement.PAS else rules.repeat:
        return None
    spent = (standings.announcer_of(number), announcement)
    clashes = (
        row
        for row in standings.rows
        if (row.announcer, row.announcement) == spent and row.number != number
    )
    return next(clashes, None)


def changed_draws(before: Standings, after: Standings) -> dict[int, tuple[Entitlement, ...]]:
    """The deals whose draws a correction changed, each with its new draws."""
    old = _draws_by_deal(before)
    return {
        number: draws
        for number, draws in _draws_by_deal(after).items()
        if old.get(number, draws) != draws
    }


def _draws_by_deal(standings: Standings) -> dict[int, tuple[Entitlement, ...]]:
    draws = {standings.number: draws_ahead(standings)}
    for position, row in enumerate(standings.rows):
        if row.tricks:
            earlier = standings.with_lines(standings.lines[:position])
            draws[row.number] = earlier.announce(row.announcement).draws
    return dict(sorted(draws.items()))
