"""The bots' moves that no person's write has brought along."""

from dataclasses import replace
from uuid import UUID

from matches.bots import choose_move
from matches.core.creating import system_random
from matches.core.lanes import PLAYERS
from matches.core.writing import writing
from matches.models import Match
from matches.rules import Deal
from matches.table.state import Table, load_table

from .saving import QUICK_LEVELS, save_deal


def start_bots(match_id: UUID) -> None:
    """After cards were dealt: quick bots move now, and the workers are told of the others."""
    with writing(match_id) as write:
        write.quiet = True
        if write.match.bot_is_due:
            write.quiet = not _move_quick_bots(write.match)


def move_bot(match_id: UUID) -> None:
    """One step of due work. The expert thinks in a worker, outside any transaction."""
    match = Match.objects.filter(pk=match_id, status=Match.Status.RUNNING).first()
    table = match and load_table(match)
    if not table or table.bot_on_turn in (None, *QUICK_LEVELS):
        start_bots(match_id)
        return
    deal = _think(table)
    with writing(match_id) as write:
        # A card may have been taken back meanwhile, or the seat by its owner.
        write.quiet = write.match.version != table.match.version
        if not write.quiet:
            save_deal(replace(table, match=write.match, seats=write.match.load_seats()), deal)


def _move_quick_bots(match: Match) -> bool:
    table = load_table(match) if match.status == Match.Status.RUNNING else None
    if table and table.bot_on_turn in QUICK_LEVELS:
        save_deal(table, table.deal)
        return True
    match.bot_is_due = bool(table and table.bot_on_turn)
    return False


def _think(table: Table) -> Deal:
    """One move that all can see. A write for each swap would tell how many there were."""
    deal, seed = table.deal, system_random.getrandbits(32)
    while True:
        move = PLAYERS.run(choose_move, deal.view(deal.turn), table.bot_on_turn, seed)
        deal = deal.apply(move)
        if deal.events != table.deal.events:
            return deal
