"""Bots' moves that are made outside a person's write."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from uuid import UUID

from matches.bots import Level, choose_move
from matches.core.background.workers import PLAYERS
from matches.core.storage.creating import system_random
from matches.core.storage.writing import StaleError, WriteConditions, writing
from matches.models import Match
from matches.rules import Deal, Move
from matches.table.state import Table, load_table

from .saving import QUICK_LEVELS, save_deal


def start_bots(match_id: UUID) -> None:
    """After cards were dealt: quick bots move now, and the others are left to the workers."""
    with writing(match_id) as write:
        write.bump_version = False
        if write.match.bot_is_due:
            write.bump_version = _move_quick_bots(write.match)


def move_bot(match_id: UUID) -> None:
    """One step of due work. The expert thinks in a worker, outside any transaction."""
    match = Match.objects.filter(pk=match_id, status=Match.Status.RUNNING).first()
    table = match and load_table(match)
    if not table or table.bot_on_turn in (None, *QUICK_LEVELS):
        start_bots(match_id)
        return
    deal = _next_public_move(table, table.bot_on_turn, partial(PLAYERS.run, choose_move))
    with writing(match_id) as write:
        # A card may have been taken back meanwhile, or the seat by its owner.
        write.bump_version = write.match.version == table.match.version
        if write.bump_version:
            save_deal(replace(table, match=write.match, seats=write.match.load_seats()), deal)


def give_up_on_bot(match_id: UUID) -> None:
    """A bot that is on turn and not due has failed, and the table offers `move_for_failed_bot`."""
    with writing(match_id) as write:
        write.match.bot_is_due = False


def move_for_failed_bot(match: Match, conditions: WriteConditions) -> Table:
    """The club bot, which needs no worker, makes one move in its place."""
    with writing(match, conditions):
        table = load_table(match) if match.status == Match.Status.RUNNING else None
        if not (table and table.bot_on_turn) or match.bot_is_due:
            raise StaleError
        return save_deal(table, _next_public_move(table, Level.CLUB, choose_move))


def _move_quick_bots(match: Match) -> bool:
    table = load_table(match) if match.status == Match.Status.RUNNING else None
    if table and table.bot_on_turn in QUICK_LEVELS:
        save_deal(table, table.deal)
        return True
    match.bot_is_due = bool(table and table.bot_on_turn)
    if table:
        # A table from release 1.1 has no stored turn, and its upgrade makes it due to get one.
        match.turn = table.deal.turn
    return False


def _next_public_move(table: Table, level: Level, choose: Callable[..., Move]) -> Deal:
    """One move that all can see. A write for each swap would tell how many there were."""
    deal, seed = table.deal, system_random.getrandbits(32)
    while True:
        deal = deal.apply(choose(deal.view(deal.turn), level, seed))
        if deal.events != table.deal.events:
            return deal
