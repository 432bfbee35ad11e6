"""A match as a value, whichever file it came from or goes to."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal, NamedTuple, Self

from matches.rules import HouseRules, Line, Standings
from matches.rules.replay import Entry, MatchState, replay
from matches.rules.rulings import Rulings
from matches.rules.seats import BySeat

Kind = Literal["sheet", "table"]


class Remark(NamedTuple):
    """An entry's note, the traces of a correction, and who played it.

    `was` is the line that it held before a correction; `added` says that a correction added it.
    `stand_in` has the indexes of the moves that a bot made in a person's seat, in order.
    """

    note: str = ""
    was: Line | None = None
    added: bool = False
    stand_in: tuple[int, ...] = ()


NO_REMARK = Remark()


class UnfitValue(NamedTuple):
    """An optional key whose value was left out or shortened. `entry` counts from 0."""

    key: str
    entry: int | None = None


@dataclass(frozen=True)
class Record:
    """The constructor trusts its values; the readers return only valid records.

    `remarks` and `rulings` run parallel to `entries`, and are filled up with blank ones. An
    entry's tricks are those that count after its rulings.
    `bots` holds a level for each seat that a bot plays. `unfit` lists what the reader could not
    keep as the file had it.
    """

    players: BySeat[str]
    first_announcer: int = 0
    rules: HouseRules = field(default_factory=HouseRules)
    entries: tuple[Entry, ...] = ()
    remarks: tuple[Remark, ...] = ()
    id: str | None = None
    started_at: datetime | None = None
    kind: Kind | None = None
    ended_early: bool = False
    taken_back: bool = False
    by_lot: bool = False
    bots: BySeat[str | None] = (None, None, None)
    hinted: bool = False
    unfit: tuple[UnfitValue, ...] = field(default=(), compare=False, repr=False)
    rulings: tuple[Rulings, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        blanks = (NO_REMARK,) * (len(self.entries) - len(self.remarks))
        object.__setattr__(self, "remarks", (*self.remarks, *blanks)[: len(self.entries)])
        none: tuple[Rulings, ...] = ((),) * (len(self.entries) - len(self.rulings))
        object.__setattr__(self, "rulings", (*self.rulings, *none)[: len(self.entries)])

    @cached_property
    def position(self) -> MatchState:
        """Where the match stands. A reader has worked it out already."""
        return replay(self.rules, self.first_announcer, self.entries)

    def without_replay(self) -> Self:
        """For a sheet whose lines were validated as they were read: `position` skips the replay."""
        lines = tuple(entry for entry in self.entries if isinstance(entry, Line))
        assert len(lines) == len(self.entries)
        standings = Standings(self.rules, self.first_announcer, lines)
        object.__setattr__(self, "position", MatchState(standings))
        return self
