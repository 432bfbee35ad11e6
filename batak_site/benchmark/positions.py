"""Putting a table further on than there is time to play."""

from collections.abc import Callable
from random import Random
from uuid import UUID

from matches.core.storage.writing import writing
from matches.rules import Deal, Phase, Start
from matches.table.actions.saving import save_deal
from matches.table.state import load_table


def play_until(match_id: UUID, rng: Random, reached: Callable[[Deal], bool]) -> None:
    """Make random moves for every seat, and tap on from the results."""
    with writing(match_id) as write:
        table = load_table(write.match)
        while (deal := _play_on(table.deal, rng, reached)) is not table.deal:
            table = save_deal(table, deal)
        write.match.accesses.update(results_seen=write.match.deals_played)


def _play_on(deal: Deal, rng: Random, reached: Callable[[Deal], bool]) -> Deal:
    while deal.phase is not Phase.OVER and not reached(deal):
        moves = deal.legal_moves
        deal = deal.apply(Start() if Start() in moves else rng.choice(moves))
    return deal


def at(number: int, tricks: int = 0) -> Callable[[Deal], bool]:
    """The play of that deal, with so many tricks done."""
    return lambda deal: (
        deal.standings.number == number and deal.phase is Phase.PLAY and len(deal.tricks) >= tricks
    )
