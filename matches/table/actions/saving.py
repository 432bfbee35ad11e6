"""Saving moves, along with all that follows at once: the quick bots' answers, and the next deal."""

from dataclasses import replace

from django.db.models import Case, TextField, Value, When
from django.db.models.functions import Concat
from django.utils import timezone

from matches import models
from matches.bots import Level, choose_move
from matches.bots.fixed_match import SEAT as DAILY_SEAT
from matches.core.storage.creating import system_random
from matches.core.storage.deals import StoredEntry, delete_deals, insert_entries, update_totals
from matches.models import Daily, DailyAttempt, DealSeat, DrawEntitlement, Match
from matches.records import Remark
from matches.rules import Deal, Dealt, Phase, Standings
from matches.rules.replay import Played
from matches.rules.standings import TRICKS_IN_DEAL
from matches.table.state import Table

# They take well under a millisecond, which is less than handing the move to a worker would.
QUICK_LEVELS = (Level.BEGINNER, Level.CLUB)
# A browser retries only its latest write, so older keys are not needed.
_IDEMPOTENCY_KEYS_KEPT = 100


def deal_cards(match: Match, standings: Standings) -> None:
    """The first deal of a match."""
    dealt = _shuffled(match, standings)
    insert_entries(match, standings, [StoredEntry(Played(dealt))], start=0)
    _begin_turn(match, Deal.begin(standings, dealt))
    # Stored at once, so that a crash before `start_bots` leaves it to the workers.
    match.bot_is_due = True
    match.save(update_fields=["bot_is_due", "turn", "turn_since"])


def save_deal(table: Table, deal: Deal) -> Table:
    """Store the running deal's new state, and play on from it. Call inside a write."""
    match, deals = table.match, [_with_last_trick(table, _with_quick_bots(table, deal))]
    stand_ins = [_stand_in_moves(table, table.deal, deals[0])]
    while deals[-1].phase is Phase.OVER and not _is_last(match, deals[-1]):
        dealt = Deal.begin(deals[-1].outcome, _shuffled(match, deals[-1].outcome))
        _end_stand_ins(table, table.position + len(deals))
        # With nobody left, the bots would play the whole match in this one write.
        has_people = not all(seat.bot_level for seat in table.seats)
        deals.append(_with_quick_bots(table, dealt) if has_people else dealt)
        stand_ins.append(_stand_in_moves(table, dealt, deals[-1]))

    _update_entry(table, deals[0], stand_ins[0])
    standings = deals[-1].outcome
    if new := [*map(_entry_of, deals[1:], stand_ins[1:])]:
        insert_entries(match, standings, new, start=table.position + 1)
    if standings.deals_played != match.deals_played:
        update_totals(match, standings)
        if match.is_retry:
            match.status = Match.Status.FINISHED
        elif match.is_daily and standings.finished:
            DailyAttempt.objects.filter(match=match).update(total=standings.totals[DAILY_SEAT])

    # A swap with the kupon is secret, so it must not show in how long the table has waited.
    if len(deals) > 1 or len(deals[0].events) != len(table.deal.events):
        _begin_turn(match, deals[-1])
    ended = tuple(enumerate(deals[:-1], table.position))
    table = replace(table, position=table.position + len(ended), deal=deals[-1], ended=ended)
    match.bot_is_due = table.bot_on_turn is not None
    return table


def _stand_in_moves(table: Table, before: Deal, after: Deal) -> tuple[int, ...]:
    """The indexes of the moves between the two that were made in an absent person's seat."""
    found = []
    if away := {seat.index for seat in table.seats if seat.away}:
        for move in after.moves[len(before.moves) :]:
            if before.turn in away:
                found.append(len(before.moves))
            before = before.apply(move)
    return tuple(found)


def _entry_of(deal: Deal, stand_in: tuple[int, ...]) -> StoredEntry:
    return StoredEntry(Played(deal.dealt, deal.moves), Remark(stand_in=stand_in))


def _begin_turn(match: Match, deal: Deal) -> None:
    match.turn, match.turn_since = deal.turn, timezone.now()


def _end_stand_ins(table: Table, position: int) -> None:
    """Of the players who have been waiting for the entry at `position`."""
    if any(seat.away for seat in table.seats):
        joining = table.match.accesses.filter(plays_from=position).values_list("seat", flat=True)
        for seat in table.seats:
            if seat.index in joining:
                seat.bot_level, seat.away = "", False
                seat.save(update_fields=["bot_level", "away"])


def rewind(table: Table, position: int, deal: Deal) -> Table:
    """Make `deal` the running one, at a person's turn. Call inside a write."""
    entry = _entry_of(deal, table.match.deals.get(position=position).remark.stand_in)
    delete_deals(table.match, start=position)
    insert_entries(table.match, deal.standings, [entry], start=position)
    table.match.bot_is_due = False
    _begin_turn(table.match, deal)
    return replace(table, position=position, deal=deal)


def _shuffled(match: Match, standings: Standings) -> Dealt:
    if match.is_daily:
        return Daily.objects.get(attempts__match=match).fixed_match.cards_for(standings)
    return Dealt.shuffled(system_random, standings.rules)


def _is_last(match: Match, ended: Deal) -> bool:
    return ended.outcome.finished or (match.is_retry and bool(ended.tricks))


def _with_quick_bots(table: Table, deal: Deal) -> Deal:
    # One seed for the run, so that a bot keeps to one plan from swap to swap.
    seed = system_random.getrandbits(32)
    while deal.turn is not None and (level := table.seats[deal.turn].bot_level) in QUICK_LEVELS:
        deal = deal.apply(choose_move(deal.view(deal.turn), Level(level), seed))
    return deal


def _with_last_trick(table: Table, deal: Deal) -> Deal:
    """By correspondence it plays itself. An earlier forced card would show a hand by its speed."""
    while table.match.is_correspondence and len(deal.tricks) == TRICKS_IN_DEAL - 1:
        deal = deal.apply(deal.legal_moves[0])
    return deal


def _update_entry(table: Table, deal: Deal, stand_in: tuple[int, ...]) -> None:
    match, was = table.match, table.deal
    entry = models.Deal.objects.filter(match=match.pk, position=table.position)
    in_entry = {"deal__match": match, "deal__position": table.position}
    if len(deal.standings.lines) > len(was.standings.lines):
        announcement = deal.standings.lines[-1].announcement
        entry.update(announcement=announcement, trump=announcement.trump or "")
        if deal.standings.draws != was.standings.draws:
            DrawEntitlement.objects.filter(**in_entry).delete()
        if deal.standings.targets != was.standings.targets:
            # An update would meet the constraint of one seat to a target halfway.
            row = entry.get()
            row.seats.all().delete()
            DealSeat.objects.bulk_create(
                DealSeat(deal=row, seat=seat, target=ceiling)
                for seat, ceiling in enumerate(deal.standings.targets)
            )
        newest_first = match.idempotency_keys.order_by("-pk").values("pk")
        match.idempotency_keys.filter(
            pk__lt=newest_first[_IDEMPOTENCY_KEYS_KEPT : _IDEMPOTENCY_KEYS_KEPT + 1]
        ).delete()
    entry.update(moves=models.Deal.format_moves(deal.moves))
    if stand_in:
        more = "".join(f" {index}" for index in stand_in)
        entry.update(stand_in_moves=Concat("stand_in_moves", Value(more), output_field=TextField()))
    if deal.outcome.deals_played != was.standings.deals_played:
        tricks = Case(*(When(seat=seat, then=count) for seat, count in enumerate(deal.won)))
        DealSeat.objects.filter(**in_entry).update(tricks=tricks)
