"""How often a seat may still say pas."""

from enum import IntEnum

from matches.bots.heuristics import consecutive_passes
from matches.rules import Announcement, Passes, Standings


class PasState(IntEnum):
    NONE = 0
    ONE = 1
    # With unlimited passes, by how many more a bot allows itself in a row.
    UNLIMITED_0 = 2
    UNLIMITED_1 = 3
    UNLIMITED_2 = 4

    @property
    def may_pass(self) -> bool:
        return self not in (PasState.NONE, PasState.UNLIMITED_0)

    @property
    def after_pas(self) -> "PasState":
        return PasState(self - 1) if self.may_pass else self

    @property
    def next_turn(self) -> "PasState":
        return self if self <= PasState.ONE else PasState.UNLIMITED_2

    @classmethod
    def of(cls, standings: Standings) -> "PasState":
        """The announcer's."""
        if standings.rules.passes is Passes.UNLIMITED:
            return cls(max(cls.UNLIMITED_2 - consecutive_passes(standings), cls.UNLIMITED_0))
        return cls(Announcement.PAS in standings.remaining(standings.announcer))
