"""Bots move in the request that makes them due, and think outside any transaction."""

from dataclasses import replace

from matches.bots import Level, choose_move
from matches.core.creating import system_random
from matches.core.writing import writing
from matches.rules import Deal
from matches.table.state import Table, load_table, save_deal

# The end of a deal, two passes and the start of the next. Any seated page asks for the rest.
_DEALS_PER_REQUEST = 4


def move_bots(table: Table) -> Table:
    """Play on until a person is on turn."""
    for _ in range(_DEALS_PER_REQUEST):
        if not table.bot_is_due:
            break
        deal = _think(table)
        with writing(table.match.pk) as write:
            if write.match.version != table.match.version:
                # Someone moved the bots on, or took their seat back: this answer is outdated.
                write.quiet = True
                return load_table(write.match)
            table = save_deal(replace(table, match=write.match), deal)
    return table


def _think(table: Table) -> Deal:
    deal = table.deal
    # One seed for the run, so that a bot keeps to one plan from swap to swap.
    seed = system_random.getrandbits(32)
    while deal.turn is not None and (level := table.seats[deal.turn].bot_level):
        deal = deal.apply(choose_move(deal.view(deal.turn), Level(level), seed))
    return deal
