"""What the announcements that are left are worth over the rest of the match.

The continuation table holds the tricks that a player expects from their remaining announcements,
before seeing a new hand. Its axes: `PasState`, suits left, no trump left, and draws.
Games that it was not made for ask `induction`.
"""

from matches.bots.fast.bits import Floats
from matches.bots.heuristics import (
    candidate_contracts,
    deals_to_announce,
    must_use_every_contract,
    net_draws,
)
from matches.rules import Announcement, Standings
from matches.rules.cards import HAND_SIZE

from .induction import RemainingContracts, continuation_values_for
from .passes import PasState

MOST_DRAWS = 5
NET_DRAWS = range(-MOST_DRAWS, MOST_DRAWS + 1)
UNKNOWN_DRAWS = len(NET_DRAWS)


def continuation_value(
    continuation: Floats,
    standings: Standings,
    announcement: Announcement,
    *,
    with_draws: bool = True,
) -> float:
    """The tricks to expect from later deals; after a pas, the new deal is one of them."""
    rules, state = standings.rules, PasState.of(standings)
    remaining = RemainingContracts.of(
        candidate_contracts(standings), deals_to_announce(standings), rules.repeat
    )
    if announcement is Announcement.PAS:
        net = net_draws(standings.draws, standings.announcer) if with_draws else 0
        state, draws = state.after_pas, max(-MOST_DRAWS, min(MOST_DRAWS, net))
    else:
        played = remaining.contracts[0] if announcement.trump else announcement
        state, draws, remaining = state.next_turn, None, remaining.after(played)
    if not _fits_the_table(standings):
        return continuation_values_for(rules.kupon, rules.announce_on).value(
            remaining, state, draws
        )
    no_trump = int(Announcement.NO_TRUMP in remaining.contracts)
    column = UNKNOWN_DRAWS if draws is None else NET_DRAWS.index(draws)
    return float(continuation[state, len(remaining.contracts) - no_trump, no_trump, column])


def _fits_the_table(standings: Standings) -> bool:
    rules = standings.rules
    sees_all = rules.announce_on == HAND_SIZE and not rules.is_blind
    has_misere = Announcement.MISERE in rules.contract_list
    return sees_all and not has_misere and must_use_every_contract(standings)
