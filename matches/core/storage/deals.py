"""Storing entries together with the rows that follow from them. Call inside a write."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import Case, Model, Value, When

from matches.models import Deal, DealRuling, DealSeat, DrawEntitlement, Match, Seat
from matches.records.record import Remark
from matches.rules import Standings
from matches.rules.replay import Entry, Played, replay
from matches.rules.rulings import Rulings
from matches.rules.seats import SEATS

from .hands import hands_of


class StoredEntry(NamedTuple):
    entry: Entry
    remark: Remark = Remark()
    rulings: Rulings = ()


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
    deals = match.deals.prefetch_related("seats", "ruling_rows")
    return [StoredEntry(deal.entry, deal.remark, deal.rulings) for deal in deals]


def store_entries(match: Match, entries: Sequence[StoredEntry], *, start: int = 0) -> Standings:
    """Validate the whole match, then replace its entries from position `start` on.

    They are deleted and inserted again because SQLite cannot defer a unique constraint.
    """
    standings, _ = replay(match.rules, match.first_announcer, (each.entry for each in entries))
    delete_deals(match, start=start)
    insert_entries(match, standings, entries[start:], start=start)
    update_totals(match, standings)
    return standings


def delete_deals(match: Match, *, start: int = 0) -> None:
    """Delete the entries from position `start` on."""
    match.deals.filter(position__gte=start).only("pk", "match").delete()


def insert_entries(
    match: Match, standings: Standings, entries: Sequence[StoredEntry], *, start: int
) -> None:
    """Add valid entries from position `start` on. `standings` includes them."""
    remarks, cards = [each.remark for each in entries], [Cards.of(each.entry) for each in entries]
    rulings = [each.rulings for each in entries]
    bulk_insert(deal_rows(match, standings, remarks, cards, rulings, start=start))


def deal_rows(
    match: Match,
    standings: Standings,
    remarks: Sequence[Remark],
    cards: Sequence[Cards],
    rulings: Sequence[Rulings],
    *,
    start: int = 0,
) -> Iterator[Model]:
    """Unsaved rows for one entry per remark. The last may have cards and no line yet."""
    entries = zip(remarks, cards, rulings, strict=True)
    for position, (remark, its_cards, its_rulings) in enumerate(entries, start):
        if position < len(standings.lines):
            number, announcer, announcement, targets, tricks, *_ = standings.rows[position]
            draws = standings.draws_by_row[position]
        else:
            number, announcer, announcement = standings.number, standings.announcer, None
            targets, tricks, draws = standings.targets, None, standings.draws
        deal = Deal(
            match_id=match.pk,
            position=position,
            number=number,
            announcer=announcer,
            announcement=announcement or "",
            trump=(announcement and announcement.trump) or "",
            may_repeat=standings.rules.repeat,
            cards=its_cards.dealt,
            moves=its_cards.moves,
        )
        deal.remark = remark
        yield deal
        for seat in SEATS:
            taken = tricks[seat] if tricks else None
            yield DealSeat(deal=deal, seat=seat, target=targets[seat], tricks=taken)
        for draw in draws:
            yield DrawEntitlement(deal=deal, by=draw.by, source=draw.source, cards=draw.cards)
        for index, ruling in enumerate(its_rulings):
            row = DealRuling(deal=deal, position=index)
            row.ruling = ruling
            yield row


def bulk_insert(rows: Iterable[Model]) -> None:
    """One `bulk_create` for each model. A row must come after the row that it refers to."""
    by_model: defaultdict[Any, list[Model]] = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
    for model, its_rows in by_model.items():
        model.objects.bulk_create(its_rows)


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
