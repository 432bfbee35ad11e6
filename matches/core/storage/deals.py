"""Storing entries together with the rows that follow from them. Call inside a write."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Case, Value, When

from matches.models import Deal, Match, Seat
from matches.records.record import Remark
from matches.rules import Standings
from matches.rules.replay import Entry, Played, replay
from matches.rules.seats import SEATS

from .hands import hands_of
from .ready_rows import ReadyRows, deal_values


class StoredEntry(NamedTuple):
    entry: Entry
    remark: Remark = Remark()


class Cards(NamedTuple):
    """A deal's cards and moves as the database keeps them; blank for real cards."""

    dealt: str = ""
    moves: str = ""

    @staticmethod
    def of(entry: Entry) -> "Cards":
        if not isinstance(entry, Played):
            return NO_CARDS
        deal = Deal()
        deal.played = entry
        return Cards(deal.cards, deal.moves)


NO_CARDS = Cards()


def load_entries(match: Match) -> list[StoredEntry]:
    return [StoredEntry(deal.entry, deal.remark) for deal in match.deals.prefetch_related("seats")]


def store_entries(match: Match, kept: Sequence[StoredEntry], *, start: int = 0) -> Standings:
    """Judge the whole match, then replace its entries from position `start` on.

    They are deleted and inserted again because SQLite cannot defer a unique constraint.
    """
    standings = replay(match.rules, match.first_announcer, (each.entry for each in kept)).standings
    delete_deals(match, start=start)
    insert_entries(match, standings, kept[start:], start=start)
    update_totals(match, standings)
    return standings


def delete_deals(match: Match, *, start: int = 0) -> None:
    """Django's cascade would first load every one, which for 500 holds the lock long."""
    doomed = match.deals.filter(position__gte=start)
    for relation in Deal._meta.related_objects:
        rows: Any = relation.related_model
        rows.objects.filter(**{f"{relation.field.name}__in": doomed}).delete()
    with connection.cursor() as cursor:
        cursor.execute(
            f"DELETE FROM {Deal._meta.db_table} WHERE match_id = %s AND position >= %s",
            [match.pk.hex, start],
        )


def insert_entries(
    match: Match, standings: Standings, kept: Sequence[StoredEntry], *, start: int
) -> None:
    """Add judged entries from position `start` on. `standings` includes them."""
    rows, cards = ReadyRows(), [Cards.of(each.entry) for each in kept]
    add_rows(rows, match, standings, [each.remark for each in kept], cards, start=start)
    rows.insert()


def add_rows(
    rows: ReadyRows,
    match: Match,
    standings: Standings,
    remarks: Sequence[Remark],
    cards: Sequence[Cards],
    *,
    start: int = 0,
) -> None:
    """One entry for each remark. The last may have cards and no line yet."""
    may_repeat = standings.rules.repeat
    for position, (remark, its_cards) in enumerate(zip(remarks, cards, strict=True), start):
        if position < len(standings.lines):
            number, announcer, announcement, targets, tricks, *_ = standings.rows[position]
            draws = standings.draws_by_row[position]
        else:
            number, announcer, announcement = standings.number, standings.announcer, None
            targets, tricks, draws = standings.targets, None, standings.draws
        entry = match.pk.hex, position
        values = deal_values(number, announcer, announcement, remark, may_repeat)
        rows.deals.append((*entry, *its_cards, *values))
        rows.seats += [(*entry, s, targets[s], tricks[s] if tricks else None) for s in SEATS]
        rows.draws += [(*entry, *draw) for draw in draws]


def update_totals(match: Match, standings: Standings) -> None:
    """Bring the match's status and the seats' results in line with the standings.

    The seats are saved here; the match is left for the write to save.
    """
    match.deals_played = standings.deals_played
    if standings.finished:
        match.status = Match.Status.FINISHED
    elif match.status == Match.Status.FINISHED:
        match.status = Match.Status.RUNNING
    decided = match.is_over and standings.can_be_decided
    Seat.objects.filter(match=match).update(
        total=_by_index(standings.totals),
        place=_by_index(standings.places) if decided else None,
        hands=_by_index([hands_of(standings, seat) for seat in SEATS]) if decided else "",
    )


def _by_index(values: Sequence[int | str]) -> Case:
    return Case(*(When(index=seat, then=Value(values[seat])) for seat in SEATS))
