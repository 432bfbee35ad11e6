"""A correction that changes scores is saved only after its sender has confirmed the change."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.utils.translation import gettext as _

from matches.core.storage.writing import RefusedError
from matches.models import Match


class TotalChange(NamedTuple):
    seat_id: int
    name: str
    old: int
    new: int


class TotalsChangeError(RefusedError):
    """The write goes through when it is sent again with `agreement`."""

    def __init__(self, changes: Sequence[TotalChange]) -> None:
        # Over a whole round, other targets cancel out.
        super().__init__(
            _("Not saved yet: this changes the totals.")
            if any(each.old != each.new for each in changes)
            else _("Not saved yet: this changes the scores of past deals, though not the totals.")
        )
        self.changes = changes

    @property
    def agreement(self) -> str:
        """The confirmation's token. It has only differences, so a new deal leaves it valid."""
        return " ".join(f"{each.seat_id}:{each.new - each.old}" for each in sorted(self.changes))


@contextmanager
def confirming_total_changes(match: Match, agreed: str) -> Iterator[None]:
    """Raise `TotalsChangeError` if the block changes scores in a way that `agreed` does not name.

    Use inside a write. Deals that the block adds do not count.
    """
    before = _scores_by_seat(match)
    yield
    after = {seat: scores[: len(before[seat])] for seat, scores in _scores_by_seat(match).items()}
    if after != before:
        changes = [
            TotalChange(seat.pk, seat.name, sum(before[seat.pk]), sum(after[seat.pk]))
            for seat in match.seats.all()
        ]
        error = TotalsChangeError(changes)
        if agreed != error.agreement:
            raise error


def _scores_by_seat(match: Match) -> dict[int, list[int]]:
    scored = [row.scores for row in match.load_standings().rows if row.scores]
    return {seat.pk: [scores[seat.index] for scores in scored] for seat in match.seats.all()}
