"""Under which rules a score sheet is read: those that it states, the default, or any that fit."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from matches.rules import Announcement, Contracts, Fault, Game, HouseRules, Passes, Rotation
from matches.rules.house import MOST_DEALS
from matches.rules.seats import SEATS
from matches.rules.standings import Row

from .errors import Flaw, RecordError, located
from .record import Record
from .sheet_reader import parse_sheet
from .sheet_rules import parse_rules_line
from .sheet_table import Table

_ANYTHING_GOES = HouseRules(
    passes=Passes.UNLIMITED, contracts=Contracts.SIX, repeat=True, deals=MOST_DEALS
)
_MATTERS_OF_THE_RULES = (
    *(Fault.ANNOUNCEMENT_REPEATED, Fault.MATCH_OVER),
    *(Flaw.WRONG_ANNOUNCER, Flaw.SCORE_RANGE, Flaw.TOTALS_DIFFER),
)


@dataclass(frozen=True)
class SheetReader:
    """`text` is the file that the table was found in."""

    table: Table
    text: str

    def __call__(self) -> Record:
        if self.table.rules_lines:
            return parse_sheet(self.table, self.text, self._stated_rules())
        try:
            return self._as_game(self.table, Game.BATAK)
        except RecordError as error:
            at_misere = error.details.get("announcement") is Announcement.MISERE
            if at_misere or error.code in _MATTERS_OF_THE_RULES:
                error.readings = self.readings
            if at_misere and not error.readings:
                # A misère is no slip. This raises for the row further down that is one.
                self._as_mixture(self.table, Rotation.NEXT)
            raise

    @cached_property
    def readings(self) -> tuple[Record, ...]:
        """The sheet as each game that it fits, unless it states its rules. Classic comes first."""
        if self.table.rules_lines:
            return ()
        found = [*self._as_mixtures()]
        for game in Game:
            for table in (self.table, self.table.reseated()):
                with suppress(RecordError):
                    found.append(self._as_game(table, game))
                    break
        return tuple(dict.fromkeys(found))

    def _stated_rules(self) -> HouseRules:
        (row, text), *others = self.table.rules_lines
        with located(row=row):
            rules = parse_rules_line(text)
        for row, text in others:
            with located(row=row):
                if parse_rules_line(text) != rules:
                    raise RecordError(Flaw.RULES_DIFFER)
        return rules

    def _as_game(self, table: Table, game: Game) -> Record:
        """People play on for longer, and pass more often, than their game says."""
        own = game.rules
        passes = Passes.NONE if own.passes is Passes.NONE else Passes.UNLIMITED
        lenient = replace(own, passes=passes, deals=MOST_DEALS if own.repeat else own.deals)
        return _fitted(parse_sheet(table, self.text, lenient), own)

    def _as_mixtures(self) -> Iterator[Record]:
        """Classic, with just the house rules that the rows call for."""
        with suppress(RecordError):
            yield self._as_mixture(self.table, Rotation.NEXT)
            return
        with suppress(RecordError):
            yield self._as_mixture(self.table.reseated(), Rotation.NEXT)
            yield self._as_mixture(self.table, Rotation.PREVIOUS)

    def _as_mixture(self, table: Table, rotation: Rotation) -> Record:
        record = parse_sheet(table, self.text, replace(_ANYTHING_GOES, rotation=rotation))
        rows = [row for row in _rows(record) if row.announcement is not Announcement.PAS]
        has_misere = any(row.announcement is Announcement.MISERE for row in rows)
        rules = HouseRules(
            contracts=Contracts.SIX if has_misere else Contracts.FIVE,
            repeat=len({(row.announcer, row.announcement) for row in rows}) < len(rows),
            rotation=rotation,
        )
        return _fitted(record, rules)


def _rows(record: Record) -> tuple[Row, ...]:
    return record.position.standings.rows


def _fitted(record: Record, rules: HouseRules) -> Record:
    """Under `rules`, with the passes and the length that the record needs."""
    rows = _rows(record)
    passes = Counter(row.announcer for row in rows if row.announcement is Announcement.PAS)
    if max(passes.values(), default=0) > 1:
        rules = replace(rules, passes=Passes.UNLIMITED)
    if rows and (last := rows[-1].number) > rules.most_deals:
        rules = replace(rules, repeat=True, deals=last + -last % len(SEATS))
    return replace(record, rules=rules)
