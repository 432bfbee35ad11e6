"""Loading a table, and saving the moves made at it."""

from dataclasses import dataclass, replace

from matches import models
from matches.core.creating import system_random
from matches.core.ledger import Kept, insert_entries, settle
from matches.models import Match, Seat
from matches.rules import Deal, Dealt, Phase, Standings
from matches.rules.replay import Played

# A browser retries only its latest write, so older receipts serve nobody.
_RECEIPTS_KEPT = 100


@dataclass(frozen=True)
class Table:
    """A match with its latest deal: the running one, or the last of a finished match.

    `deal` holds every card. Pages and bots get `deal.view(seat)`.
    """

    match: Match
    seats: tuple[Seat, ...]
    position: int
    deal: Deal

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def seat_on_turn(self) -> Seat | None:
        return None if self.deal.turn is None else self.seats[self.deal.turn]

    @property
    def bot_is_due(self) -> bool:
        return bool(self.seat_on_turn and self.seat_on_turn.bot_level)

    def is_alone_with_bots(self, seat: int | None) -> bool:
        return [each.index for each in self.seats if not each.is_bot] == [seat]


def load_table(match: Match) -> Table:
    """The match must have left the seating stage."""
    standings, deals = match.load_sheet("cards", "moves")
    cards, moves = deals[-1]
    row = models.Deal(position=len(deals) - 1, cards=cards, moves=moves)
    return Table(match, tuple(match.seats.all()), row.position, _replay(row, standings))


def load_earlier_deal(table: Table, position: int) -> Deal:
    if position == table.position:
        return table.deal
    return _replay(table.match.deals.get(position=position), table.deal.standings)


def deal_cards(match: Match, standings: Standings) -> Deal:
    dealt = Dealt.shuffled(system_random)
    insert_entries(match, standings, [Kept(Played(dealt))], start=len(standings.lines))
    return Deal.begin(standings, dealt)


def save_deal(table: Table, deal: Deal) -> Table:
    """Store the running deal's new state, and deal again if it is over. Call inside a write."""
    match, outcome = table.match, deal.outcome
    row = models.Deal.objects.filter(match=match, position=table.position)
    if outcome.lines == table.deal.standings.lines:
        row.update(moves=models.Deal.format_moves(deal.moves))
        return replace(table, deal=deal)

    row.delete()
    insert_entries(match, outcome, [Kept(Played(deal.dealt, deal.moves))], start=table.position)
    if deal.phase is not Phase.OVER:
        newest_first = match.receipts.order_by("-pk").values("pk")
        match.receipts.filter(pk__lt=newest_first[_RECEIPTS_KEPT : _RECEIPTS_KEPT + 1]).delete()
        return replace(table, deal=deal)

    settle(match, outcome)
    if outcome.finished:
        return replace(table, deal=deal)
    return replace(table, position=table.position + 1, deal=deal_cards(match, outcome))


def _replay(row: models.Deal, standings: Standings) -> Deal:
    dealt, moves = row.played
    before = standings.with_lines(standings.lines[: row.position])
    return Deal.begin(before, dealt).apply_all(moves)
