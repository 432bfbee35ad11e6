"""No correction changes the totals before its sender has seen how."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.utils.translation import gettext as _

from matches.actions.writing import RefusedError
from matches.models import Match
from matches.rules.corrections import totals_after


class TotalChange(NamedTuple):
    seat_id: int
    name: str
    old: int
    new: int


class TotalsChangeError(RefusedError):
    """The write goes through when it is sent again with `agreement`."""

    def __init__(self, changes: Sequence[TotalChange]) -> None:
        super().__init__(_("Not saved yet: this changes the totals."))
        self.changes = changes

    @property
    def agreement(self) -> str:
        """The differences alone, so that a deal which is saved meanwhile does not spoil it."""
        return " ".join(f"{each.seat_id}:{each.new - each.old}" for each in sorted(self.changes))


@contextmanager
def agreeing_on_totals(match: Match, agreed: str | None) -> Iterator[None]:
    """Use inside a write. Deals that it adds do not count. None is from a page that cannot ask."""
    deals, old = match.deals_played, dict(match.seats.values_list("pk", "total"))
    yield
    new = totals_after(match.load_standings(), deals)
    changes = [
        TotalChange(seat.pk, seat.name, old[seat.pk], new[seat.index]) for seat in match.seats.all()
    ]
    error = TotalsChangeError(changes)
    if any(each.old != each.new for each in changes) and agreed not in (None, error.agreement):
        raise error
