"""A person's moves."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from matches.core.writing import RefusedError, StaleError, Ticket, Write, writing
from matches.models import Access, Match
from matches.rules import Announce, Announcement, Deal, Move, Phase, Play, Swap
from matches.rules.claim import claim_moves
from matches.table.state import Table, load_table, save_deal

# Far more than anyone needs, and few enough that the match's record stays within its limits.
MAX_SWAPS = 200
MAX_PASSES = 400


@contextmanager
def acting(match: Match, seat: int, ticket: Ticket) -> Iterator[tuple[Write, Table]]:
    """A write by the person in `seat`."""
    with writing(match.pk, ticket) as write:
        if write.match.status == Match.Status.SEATING:
            raise RefusedError(_("The match starts when every seat is taken."))
        table = load_table(write.match)
        if table.seats[seat].bot_level:
            raise RefusedError(_("A bot is playing for you. Take your seat back first."))
        yield write, table


def make_move(match: Match, seat: int, ticket: Ticket, move: Move, swaps_seen: int) -> Table:
    """Swaps leave the version alone, so `swaps_seen` is what tells a stale page at the kupon."""
    with acting(match, seat, ticket) as (write, table):
        if table.deal.phase is Phase.KUPON and len(table.deal.view(seat).swaps) != swaps_seen:
            raise StaleError
        if isinstance(move, Swap) and swaps_seen >= MAX_SWAPS:
            raise RefusedError(_("That is enough swapping. Press START."))
        passes = table.position - table.match.deals_played
        if move == Announce(Announcement.PAS) and passes >= MAX_PASSES:
            raise RefusedError(_("That is enough passing for one match."))
        write.quiet = isinstance(move, Swap)
        return save_deal(table, table.deal.apply(move, by=seat))


def claim_the_rest(match: Match, seat: int, ticket: Ticket) -> Table:
    with acting(match, seat, ticket) as (_write, table):
        return save_deal(table, table.deal.apply_all(claim_moves(table.deal, seat)))


def take_back(match: Match, seat: int, ticket: Ticket) -> Table:
    """Undo the seat's last card of this deal, and the bots' cards since."""
    with acting(match, seat, ticket) as (write, table):
        deal = table.deal
        if not table.is_alone_with_bots(seat):
            raise RefusedError(_("A card can be taken back only against bots."))
        played = deal.view(seat).own_plays
        if deal.phase is not Phase.PLAY or not played:
            raise RefusedError(_("You have no card to take back in this deal."))
        before = deal.standings.with_lines(deal.standings.lines[: table.position])
        moves = deal.moves[: deal.moves.index(Play(played[-1]))]
        write.match.taken_back = True
        return save_deal(table, Deal.begin(before, deal.dealt).apply_all(moves))


def see_result(access: Access, number: int) -> None:
    """Tap on from a deal's result. Only this notebook moves on, so the match is not written."""
    if access.results_seen < number <= access.match.deals_played:
        access.results_seen = number
        Access.objects.filter(pk=access.pk, results_seen__lt=number).update(results_seen=number)
