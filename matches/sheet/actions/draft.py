"""A sheet's entries, deal by deal, while a write changes them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from matches.core.storage.deals import StoredEntry, load_entries, store_entries
from matches.core.storage.writing import RefusedError
from matches.models import Match
from matches.records import Remark
from matches.rules import Announcement, Fault, Line, RuleError, Standings
from matches.rules.replay import Played
from matches.rules.rulings import Ruling, Rulings, apply_rulings, before_rulings
from matches.sheet.steps import Step, last_step

PAS = Line(Announcement.PAS)


class PlayedWithCardsError(RefusedError):
    """The call and tricks of a deal with stored cards and moves cannot be changed."""

    def __init__(self, number: int) -> None:
        message = _("Deal %(number)s was played on screen, and this would not fit its cards.")
        super().__init__(message % {"number": number})


class WouldEndSoonerError(RefusedError):
    """A knockout, a race or a shorter match may not cut off what was entered after its end."""

    def __init__(self, ending: int, last: int) -> None:
        message = _(
            "Not saved: the match would end with deal %(number)s, but the sheet goes on to deal "
            "%(last)s. To end it there, first undo what came after."
        )
        super().__init__(message % {"number": ending, "last": last})


def check_nothing_is_cut_off(error: RuleError, saved: Standings) -> None:
    if error.fault is Fault.MATCH_OVER and saved.rows:
        ending, last = error.details["number"], saved.rows[-1].number
        if ending < last:
            raise WouldEndSoonerError(ending, last) from None


@dataclass
class DraftDeal:
    """`line` has the tricks as they lie, and `contract` those that count after its rulings."""

    standings: Standings
    number: int
    passes: list[StoredEntry] = field(default_factory=list)
    contract: StoredEntry | None = None
    line: Line | None = None

    @property
    def rulings(self) -> Rulings:
        return self.contract.rulings if self.contract else ()

    def write(self, line: Line, rulings: Rulings | None = None) -> None:
        """Replace the contract's line, and its rulings if given, without marking a correction."""
        if self.contract and isinstance(self.contract.entry, Played):
            raise PlayedWithCardsError(self.number)
        counted, rulings = apply_rulings(
            line,
            self.rulings if rulings is None else rulings,
            self.standings.rules,
            self.standings.announcer_of(self.number),
        )
        remark = self.contract.remark if self.contract else Remark()
        self.contract = StoredEntry(counted, remark, rulings)
        self.line = line

    def cross_out(self, line: Line, rulings: Rulings | None = None) -> None:
        """Replace the contract's line as a correction, which keeps the first version on show."""
        if line == self.line and rulings in (None, self.rulings):
            return
        former = self.contract.entry if self.contract else None
        self.write(line, rulings)
        assert self.contract
        assert not isinstance(former, Played)
        counted, remark, _rulings = self.contract
        if counted != former:
            first = former if remark.was in (None, PAS) else remark.was
            remark = remark._replace(was=None if first == counted else first)
            self.contract = self.contract._replace(remark=remark)

    def add_ruling(self, ruling: Ruling, line: Line) -> None:
        """`line` is its contract, for a deal that has none. After the tricks it is a correction."""
        self.cross_out(self.line or line, (*self.rulings, ruling))

    def take(self, line: Line) -> None:
        """Enter a step. Where it does more than follow on from the last, it is a correction."""
        if line == PAS and self.line:
            self.set_passes(len(self.passes) + 1)
        elif line == PAS:
            self.passes.append(StoredEntry(PAS))
        elif self.line is None or self.line == Line(line.announcement):
            self.write(line)
        else:
            self.cross_out(line._replace(tricks=line.tricks or self.line.tricks))

    def remove_last(self) -> None:
        """Remove the contract, or else the last pas, without marking a correction."""
        last = self.contract or self.passes.pop()
        if isinstance(last.entry, Played):
            raise PlayedWithCardsError(self.number)
        self.contract = self.line = None

    def set_passes(self, count: int) -> None:
        struck = self.passes[count:]
        if any(isinstance(each.entry, Played) for each in struck):
            raise PlayedWithCardsError(self.number)
        added = [StoredEntry(PAS, Remark(added=True))] * (count - len(self.passes))
        self.passes = self.passes[:count] + added
        if self.contract is None:
            return
        remark = self.contract.remark
        if remark.was is None and any(not each.remark.added for each in struck):
            self.contract = self.contract._replace(remark=remark._replace(was=PAS))
        elif remark.was == PAS and added:
            self.contract = self.contract._replace(remark=remark._replace(was=None))

    def set_notes(self, pas_notes: Sequence[str], note: str) -> None:
        self.passes = list(map(_with_note, self.passes, pas_notes))
        if self.contract:
            self.contract = _with_note(self.contract, note)


def _with_note(kept: StoredEntry, note: str) -> StoredEntry:
    return kept._replace(remark=kept.remark._replace(note=note))


class Draft:
    """Change `deal(number)` at will; `save` checks the whole sheet against the rules."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.standings = match.load_standings()
        self.seat_ids = tuple(match.seats.values_list("pk", flat=True))
        self._stored = load_entries(match)
        self._deals: dict[int, DraftDeal] = {}
        for row, kept in zip(self.standings.rows, self._stored, strict=True):
            deal = self.deal(row.number)
            if row.announcement is Announcement.PAS:
                deal.passes.append(kept)
            else:
                deal.contract = kept
                deal.line = before_rulings(Line(row.announcement, row.tricks), kept.rulings)

    def deal(self, number: int) -> DraftDeal:
        return self._deals.setdefault(number, DraftDeal(self.standings, number))

    @property
    def last_step(self) -> Step | None:
        return last_step(self.standings, self.seat_ids, self.last_rulings)

    @property
    def last_rulings(self) -> Rulings:
        return self._stored[-1].rulings if self._stored else ()

    @property
    def last_note(self) -> str:
        return self._stored[-1].remark.note if self._stored else ""

    def check_reached(self, number: int) -> None:
        if number > self.standings.number:
            if self.standings.finished:
                raise RuleError(Fault.MATCH_OVER, number=self.standings.deals_played)
            raise RefusedError(
                _("Deal %(number)s has to be entered first.") % {"number": self.standings.number}
            )

    def save(self) -> Standings:
        numbered = [
            (number, kept)
            for number, deal in sorted(self._deals.items())
            for kept in (*deal.passes, deal.contract)
            if kept
        ]
        entries = [kept for _number, kept in numbered]
        unchanged = 0
        for old, new in zip(self._stored, entries, strict=False):
            if old != new:
                break
            unchanged += 1
        try:
            return store_entries(self.match, entries, start=unchanged)
        except RuleError as error:
            check_nothing_is_cut_off(error, self.standings)
            if error.entry is not None and isinstance(entries[error.entry].entry, Played):
                raise PlayedWithCardsError(numbered[error.entry][0]) from None
            raise
