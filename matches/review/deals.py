"""The deals whose cards are no longer secret. Replay and review get their cards only here."""

from dataclasses import dataclass
from functools import cached_property

from matches import models
from matches.bots.review import DealReview
from matches.rules import Deal, Standings
from matches.rules.seats import BySeat, by_seat
from matches.rules.standings import Row


@dataclass(frozen=True)
class OpenDeal:
    """A finished entry with its cards: a played deal, or a pas before one."""

    stored: models.Deal
    before: Standings
    row: Row

    @property
    def as_dealt(self) -> Deal:
        return Deal.begin(self.before, self.stored.played.dealt)

    @cached_property
    def finished(self) -> Deal:
        return self.as_dealt.apply_all(self.stored.played.moves)

    @property
    def par(self) -> BySeat[float] | None:
        return by_seat(self._kept.par) if self._kept.par else None

    @property
    def review(self) -> DealReview | None:
        return DealReview.from_json(self._kept.summary) if self._kept.summary else None

    @property
    def wanted(self) -> int:
        """A `Review.Wanted`, or 0 while no work is due."""
        return self._kept.wanted or 0

    @property
    def _kept(self) -> models.Review:
        return getattr(self.stored, "review", None) or models.Review()


def open_deals(match: models.Match) -> list[OpenDeal]:
    """In order. A pas stays closed until the deal that replaced it is over."""
    standings = match.load_standings()
    finished = (
        match.deals.filter(number__lte=standings.deals_played, position__lt=len(standings.lines))
        .exclude(cards="")
        .select_related("review")
    )
    return [
        OpenDeal(
            entry,
            before=standings.with_lines(standings.lines[: entry.position]),
            row=standings.rows[entry.position],
        )
        for entry in finished
    ]


def played_deals(match: models.Match) -> list[OpenDeal]:
    return [each for each in open_deals(match) if each.row.tricks]


def deal_with_passes(match: models.Match, number: int | None) -> list[OpenDeal]:
    """Any passes, then the played deal. Empty unless that is over and has its cards."""
    entries = [each for each in open_deals(match) if each.row.number == number]
    return entries if entries and entries[-1].row.tricks else []
