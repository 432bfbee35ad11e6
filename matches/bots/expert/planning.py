"""What the announcements that are left are worth over the rest of the match.

The continuation table holds the tricks that a player expects from their remaining announcements,
before seeing a new hand. Its axes: `PasState`, suits left, no trump left, and draws.
"""

from enum import IntEnum

from matches.bots.fast.bits import Floats
from matches.bots.manners import net_draws, passes_running
from matches.rules import Announcement, Passes, Standings

MOST_DRAWS = 5
NET_DRAWS = range(-MOST_DRAWS, MOST_DRAWS + 1)
UNKNOWN_DRAWS = len(NET_DRAWS)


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


def continuation_value(
    continuation: Floats, standings: Standings, announcement: Announcement
) -> float:
    """The tricks to expect from later deals; after a pas, the new deal is one of them."""
    seat = standings.announcer
    remaining = standings.remaining(seat)
    state = PasState(Announcement.PAS in remaining)
    if standings.rules.passes is Passes.UNLIMITED:
        state = PasState(
            max(PasState.UNLIMITED_2 - passes_running(standings), PasState.UNLIMITED_0)
        )
    left = [each for each in remaining if each is not announcement]
    suits, no_trump = sum(bool(each.trump) for each in left), int(Announcement.NO_TRUMP in left)
    if announcement is not Announcement.PAS:
        return float(continuation[state.next_turn, suits, no_trump, UNKNOWN_DRAWS])
    draws = max(-MOST_DRAWS, min(MOST_DRAWS, net_draws(standings.draws, seat)))
    return float(continuation[state.after_pas, suits, no_trump, NET_DRAWS.index(draws)])
